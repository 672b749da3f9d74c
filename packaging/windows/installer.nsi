; Installs for the current user. `package` defines VERSION, FILES, REMOVALS and OUTPUT.
Unicode true
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

!include MUI2.nsh
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Trainwright"
!define CLASSES "Software\Classes"

Name Trainwright
BrandingText "Trainwright ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Trainwright"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation

!define MUI_ICON trainwright.ico
!define MUI_UNICON trainwright.ico
!define MUI_FINISHPAGE_RUN "$INSTDIR\trainwright.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Trainwright will be removed. Your jobs, history and settings are kept."
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

Section
    SetOutPath "$INSTDIR"
    File /r "${FILES}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    ; The program starts in this folder, and so do its file dialogs.
    SetOutPath "$PROFILE"
    CreateShortcut "$SMPROGRAMS\Trainwright.lnk" "$INSTDIR\trainwright.exe"

    ; Windows sees only the last suffix of job.trainwright.yaml. So Trainwright is offered under "Open with", and the
    ; user's editor stays the default.
    WriteRegStr HKCU "${CLASSES}\Trainwright.Job" "" "Trainwright job"
    WriteRegStr HKCU "${CLASSES}\Trainwright.Job\DefaultIcon" "" "$INSTDIR\trainwright.exe,0"
    WriteRegStr HKCU "${CLASSES}\Trainwright.Job\shell\open\command" "" '"$INSTDIR\trainwright.exe" "%1"'
    WriteRegStr HKCU "${CLASSES}\.yaml\OpenWithProgids" Trainwright.Job ""

    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName Trainwright
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\trainwright.exe"
    WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

Section Uninstall
    ; Each file by name, since the folder may hold the user's own too.
    !include "${REMOVALS}"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Trainwright.lnk"

    DeleteRegKey HKCU "${CLASSES}\Trainwright.Job"
    DeleteRegValue HKCU "${CLASSES}\.yaml\OpenWithProgids" Trainwright.Job
    DeleteRegKey /ifempty HKCU "${CLASSES}\.yaml\OpenWithProgids"
    DeleteRegKey /ifempty HKCU "${CLASSES}\.yaml"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
