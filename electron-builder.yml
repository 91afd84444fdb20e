appId: org.trigone.workstation
productName: Trigone
artifactName: ${productName}-${version}-${os}-${arch}.${ext}
# The last patch of the line that package.json develops on.
electronVersion: 41.10.0
icon: resources/icons/icon.png
directories:
  output: dist
files:
  - LICENSE
  - out
  - resources/models
  - resources/icons/icon.png
  - '!**/*.map'
  # ONNX Runtime comes with every platform's libraries. Each target takes back its own.
  - '!node_modules/onnxruntime-node/bin/*/!(${platform})/**'
  - '!node_modules/onnxruntime-node/bin/*/*/!(${arch})/**'
# The build collects the bundled libraries' notices, but not those of a library that only a worker uses.
extraResources:
  - { from: node_modules/three/LICENSE, to: LICENSE.three.txt }
# ONNX Runtime ships prebuilt, and its native libraries cannot load from an archive.
npmRebuild: false
asarUnpack:
  - node_modules/onnxruntime-node/bin
electronFuses:
  runAsNode: false
  enableCookieEncryption: true
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
  resetAdHocDarwinSignature: true
publish: null
win:
  target: nsis
nsis:
  oneClick: false
mac:
  # ONNX Runtime has no build for Intel Macs.
  target: { target: dmg, arch: arm64 }
  category: public.app-category.medical
linux:
  target: [AppImage, deb, tar.gz]
  category: Science
  maintainer: The Trigone project
