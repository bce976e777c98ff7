TEST_PACKAGES += libmpfr-dev
$(BUILD)/tests/unit/bounds_test: LIBS += -lmpfr -lgmp
