@echo off
rem Makes .venv, installs what the command needs if it is missing, and hands over to vislang.
rem It has no blocks in brackets, which a bracket in a folder's name would end.
setlocal EnableExtensions DisableDelayedExpansion
set "root=%~dp0"
set "venv=%root%.venv"
set "scripts=%venv%\Scripts"
set "VISLANG_COMMAND=.\%~nx0"

rem "Run as administrator" and a network folder start in Windows' own folders, which are no place for .env.
if /i "%CD%"=="%SystemRoot%\System32" pushd "%root%"
if /i "%CD%"=="%SystemRoot%" pushd "%root%"
if not exist "%root%pyproject.toml" goto not_unpacked

rem The demo's extra is small, and a first start offers the demo, so every command gets it.
set "extra=demo"
if "%~1"=="test" set "extra=dev"

if exist "%scripts%\pip.exe" goto install
set "python="
call :try py -3
call :try python
call :try python3
if not defined python goto no_python
echo Making "%venv%" 1>&2
call %python% -m venv "%venv%" 1>&2
if not "%errorlevel%"=="0" goto end

:install
set "wanted=import os, pathlib, sys; root = pathlib.Path(os.environ['root']); wanted = b''.join([bytes(root), *((root / name).read_bytes() for name in ('pyproject.toml', 'constraints.txt'))])"
"%scripts%\python.exe" -c "%wanted%; stamps = [root / '.venv' / name for name in ('has-%extra%', 'has-dev')]; sys.exit(not any(stamp.exists() and stamp.read_bytes() == wanted for stamp in stamps))"
if "%errorlevel%"=="0" goto start
echo Installing VisLang and what it needs. This happens once. 1>&2
rem vislang installs the extra "computers" when it is wanted. From then on it is kept up to date here.
set "extras=%extra%"
if exist "%venv%\Lib\site-packages\onnxruntime" set "extras=%extra%,computers"
pushd "%root%"
"%scripts%\python.exe" -m pip install --disable-pip-version-check -c constraints.txt -e ".[%extras%]" 1>&2
set "code=%errorlevel%"
popd
if not "%code%"=="0" goto leave
"%scripts%\python.exe" -c "%wanted%; (root / '.venv' / 'has-%extra%').write_bytes(wanted)"

:start
if "%~1"=="test" goto test
set "VISLANG_PROJECT=%root%"
"%scripts%\vislang.exe" %*
goto end

:test
cd /d "%root%"
set "PATH=%scripts%;%PATH%"
ruff check .
if "%errorlevel%"=="0" ruff format --check .
if "%errorlevel%"=="0" mypy
if "%errorlevel%"=="0" lint-imports
rem Python drops the word "test", since SHIFT does not change the list of all arguments.
if "%errorlevel%"=="0" python -c "import pytest, sys; sys.exit(pytest.main(['-n', 'auto', '--dist', 'worksteal', *sys.argv[2:]]))" %*
goto end

:try
if defined python exit /b
call %* -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>nul
if "%errorlevel%"=="0" set "python=%*"
exit /b

:not_unpacked
echo The rest of VisLang is not beside this file. If it is in a ZIP file, choose Extract All first. 1>&2
set "code=1"
goto leave

:no_python
echo VisLang needs Python 3.11 or newer: https://www.python.org/downloads/ 1>&2
set "code=1"
goto leave

:end
set "code=%errorlevel%"

:leave
rem A double-click starts a cmd.exe for this file alone, whose window would vanish unread.
if not "%~1"=="" exit /b %code%
setlocal EnableDelayedExpansion
set "started=!cmdcmdline!"
set started| "%SystemRoot%\System32\find.exe" "%~nx0" >nul
if "%errorlevel%"=="0" pause
exit /b %code%
