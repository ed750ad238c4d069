@echo off
rem The packaged command line: the app's own Electron, run as Node.
setlocal
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\..\Stackpin.exe" "%~dp0..\app\dist\electron\cli.js" %*
