passfuzz 1
passes unroll{trips=3 factor=7 size=934},fuse,outline
input 7, &1 {offset=2} [4.0, 4.0], &1 {offset=2} [4.0, 4.0]
input 113, {offset=0 strides=[2]} [1.0, 0.9999999999999999], {offset=0 strides=[2]} [97.0, 6.0]
input -5, [2.0, 83.0], [0.6, -3.0]
input 7, &1 [-105.0, 94.0], &1 [-105.0, 94.0]
input 4, {offset=2} [6.0, 6.0], [5.0, 5.0]
input -60, &1 [0.0, -1.0], &1 [0.0, -1.0]
input 3, [-23.0, 4.0], {offset=0 strides=[2]} [-3.0, 8.0]
input 6, {offset=1} [2.0, 4.0], [2.0, 1.0]
input 1, &1 [3.0, 1.0], &1 [3.0, 1.0]
input 8, &1 [-1.0, 9.0], &1 [-1.0, 9.0]
input 0, [7.0, -11.75], {offset=0 strides=[2]} [-7.0, 2.0]
input -14, &1 {offset=1} [0.0, 105.0], &1 {offset=1} [0.0, 105.0]
input 7, {offset=1} [7.0, 1.0], [1.0, 2.0]
input 127, &1 {offset=1} [4.0, 4.94065645841247e-324], &1 [3.0, 4.0]
input -6, &1 {offset=3} [26.0, -1.0], &1 {offset=3} [26.0, -1.0]
input 6, [7.0, 3.0], [0.2, 0.0]
input 5, &1 [6.0, 2.0], &1 [6.0, 2.0]
input 127, [0.1, 3.0], [0.0, 7.0]
input 4, &1 [7.0, 0.0], &1 [7.0, 0.0]

func @main(%0: i8, %1: buffer<2xf64>, %2: buffer<2xf64>) -> f64, buffer<2xf64>, f64, buffer<2xf64>, f64, buffer<2xf64>, buffer<2xf64> {
  %3 = neg %0 : i8
  %4 = rem %0, %3 : i8
  %5 = and %4, %3 : i8
  %6 = uconvert %5 : f64
  %7 = alloc %6 : buffer<2xf64>
  %8 = const 6 : i64
  %9 = load %7, %8 : f64
  inplace %7, %1 combine=min
  %10 = const 6 : i64
  %11 = load %7, %10 : f64
  %12 = const 14 : i8
  %13 = urem %4, %12 : i8
  %14 = alloc %11 : buffer<2xf64>
  %15 = lt %13, %5 : bool
  %16 = if %15 : buffer<2xf64> {
    yield %14
  } else {
    yield %14
  }
  %17 = const 0 : i64
  %18 = load %14, %17 : f64
  %19 = const 3.0 : f64
  inplace %14, %16 combine=add
  %20 = sqrt %18 : f64
  %21 = uconvert %20 : bool
  print %21
  %22 = abs %18 : f64
  %23, %24 = switch %13 : buffer<2xf64>, buffer<2xf64> case 0 {
    yield %16, %16
  } case 1 {
    yield %16, %16
  } default {
    store %1, %22, %17
    yield %16, %16
  }
  %25 = closure %26() : fn() -> (buffer<2xf64>) {
    yield %24
  }
  %27 = apply %25 : buffer<2xf64>
  inplace %27, %23 combine=add
  %28 = convert %21 : f64
  %29 = tuple %27 : tuple<buffer<2xf64>>
  %30 = convert %15 : f64
  %31 = lt %28, %30 : bool
  %32 = if %31 : tuple<buffer<2xf64>> {
    yield %29
  } else {
    yield %29
  }
  %33 = project %32 index=0 : buffer<2xf64>
  %34 = abs %18 : f64
  %35, %36 = switch %13 : buffer<2xf64>, buffer<2xf64> case 0 {
    yield %16, %16
  } case 1 {
    yield %16, %16
  } default {
    store %1, %34, %17
    yield %16, %16
  }
  %37 = closure %38() : fn() -> (buffer<2xf64>) {
    yield %36
  }
  %39 = apply %37 : buffer<2xf64>
  inplace %39, %35 combine=add
  %40 = convert %21 : f64
  return %40, %36, %34, %33, %28, %14, %35
}
