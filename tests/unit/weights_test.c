#include "tests/unit/fixture.h"

#include "harness/guide/weights.h"
#include "src/support/rng.h"

#include <stdlib.h>

typedef struct Arm {
  const char *name;
  uint32_t paying_per_thousand, microseconds;
} Arm;

// Tries both in turn. Gives the least ratio of their values over the second half of that.
static double least_ratio(Arm better, Arm worse) {
  enum { ROUNDS = 20000 };
  Weights *weights = calloc(1, sizeof *weights);
  Rng rng = rng_seeded(1);
  double least = 100;
  for (uint32_t round = 0; round < ROUNDS; round++) {
    double values[2];
    for (uint32_t i = 0; i < 2; i++) {
      Arm arm = i ? worse : better;
      Weight *weight = weights_find(weights, "pass", (Word){arm.name, strlen(arm.name)});
      uint32_t new_code = rng_below(&rng, 1000) < arm.paying_per_thousand ? 3 : 0;
      weight_learn(weight, weights_appraise(weights, new_code, arm.microseconds));
      values[i] = weight_value(weight);
    }
    if (round > ROUNDS / 2 && values[0] / values[1] < least)
      least = values[0] / values[1];
  }
  free(weights);
  return least;
}

static void the_choice_that_pays_more_often_stays_ahead(void **state) {
  (void)state;
  assert_true(least_ratio((Arm){"a", 600, 10}, (Arm){"b", 200, 10}) > 1.5);
}

static void it_does_so_even_when_few_programs_pay(void **state) {
  (void)state;
  assert_true(least_ratio((Arm){"a", 15, 10}, (Arm){"b", 5, 10}) > 1.5);
}

static void of_two_that_pay_alike_the_quicker_is_ahead(void **state) {
  (void)state;
  assert_true(least_ratio((Arm){"a", 400, 10}, (Arm){"b", 400, 30}) > 1.5);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_choice_that_pays_more_often_stays_ahead),
      cmocka_unit_test(it_does_so_even_when_few_programs_pay),
      cmocka_unit_test(of_two_that_pay_alike_the_quicker_is_ahead),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
