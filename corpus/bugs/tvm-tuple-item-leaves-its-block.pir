passfuzz 2
target tvm
passes CanonicalizeBindings
input 0.0, 0.0, 0.0, true, false

func @main(%0: f32, %1: f32, %2: f32, %3: bool, %4: bool) -> f32, tuple<f32, f32> {
  %5 = tuple %2, %1 : tuple<f32, f32>
  %6 = if %3 : tuple<f32, f32> {
    yield %5
  } else {
    yield %5
  }
  %7 = project %6 index=1 : f32
  %8 = tuple %7, %0 : tuple<f32, f32>
  %9 = if %4 : tuple<f32, f32> {
    yield %8
  } else {
    yield %8
  }
  %10 = project %8 index=0 : f32
  %11 = add %0, %10 : f32
  return %11, %9
}
