// wrong-result in constant_pooling: switch
passfuzz 1
target torchscript
passes constant_pooling
input 1, 0.0

func @main(%0: i8, %1: f32) -> f32 {
  %2, %3 = switch %0 : f32, f32 case 0 {
    %4 = const 0.0 : f32
    yield %4, %1
  } default {
    %5 = const -0.0 : f32
    yield %5, %5
  }
  return %3
}
