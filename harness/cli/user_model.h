// --model, for the commands that take a user's PyTorch model in place of cases.
#ifndef CLI_USER_MODEL_H
#define CLI_USER_MODEL_H

#include "harness/cli/function_tests.h"
#include "harness/targets/torch/model/model.h"

extern const Option option_model;

// These give NULL for an error.
const UserModel *cli_read_model_pieces(Args *args, Checker *checker, Diag *diag);
// A test for --passes, or else for each pass that is worth one: of the whole model, or of each
// piece.
const UserModel *cli_read_model_tests(Args *args, Checker *checker, bool of_pieces,
                                      FunctionTests *tests, Diag *diag);

#endif
