// crash in onnxruntime (FuseReluClip): Exception during initialization: relu_clip_fusion.cc: Unexpected data type for Clip 'min' input of 
passfuzz 1
target onnx
passes library-ops,onnxruntime
input 0

func @main(%0: i32) -> i32 {
  %1 = const 0 : i32
  %2 = max %0, %1 : i32
  %3 = const 1 : i32
  %4 = max %2, %3 : i32
  return %4
}
