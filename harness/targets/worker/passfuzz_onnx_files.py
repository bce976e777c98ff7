def describe_model(w, p):
    pass
