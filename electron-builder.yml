appId: app.stackpin.desktop
productName: Stackpin
icon: resources/icon.png
directories:
  output: release
# Worker threads, child processes and native modules all need real files.
asar: false
# Both native modules ship N-API builds.
npmRebuild: false
electronLanguages: [en-US, en]
files:
  - dist/electron/**
  - dist/renderer/**
  - "!**/node_modules/@node-llama-cpp/*-{cuda,cuda-ext,vulkan,armv7l}/**"
  - "!**/node_modules/node-llama-cpp/{templates/**,llama/gitRelease.bundle}"
  - "!**/node_modules/better-sqlite3/{deps,src}/**"
  - "!**/node_modules/**/*.{map,d.ts}"
extraResources:
  - from: resources/launchers
    to: bin
fileAssociations:
  - ext: stackpin
    name: Stackpin workspace
    mimeType: application/x-stackpin
    role: Editor
linux:
  executableName: stackpin-app
  category: Science
  maintainer: Stackpin maintainers
  target: [AppImage, deb, tar.gz]
deb:
  recommends: [zstd]
mac:
  category: public.app-category.developer-tools
  target: [dmg]
win:
  target: [nsis]
