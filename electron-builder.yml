appId: org.trigone.workstation
productName: Trigone
directories:
  output: dist
files:
  - out
  - resources/models
# ONNX Runtime ships prebuilt, and its native libraries cannot load from an archive.
npmRebuild: false
asarUnpack:
  - node_modules/onnxruntime-node/bin
linux:
  category: Science
