; For Inno Setup 6.3 or newer. Untried.
#define Version GetEnv("RETINUE_VERSION")

[Setup]
AppId=Retinue
AppName=Retinue
AppVersion={#Version}
AppPublisher=The Retinue authors
DefaultDirName={autopf}\Retinue
DisableProgramGroupPage=yes
PrivilegesRequired=lowest
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
ChangesAssociations=yes
ChangesEnvironment=yes
SourceDir=..\..
OutputDir=dist
OutputBaseFilename=retinue-{#Version}-windows-x64
SetupIconFile=build\icons\retinue.ico
UninstallDisplayIcon={app}\retinue.exe
SolidCompression=yes

[InstallDelete]
; An older version's libraries must not mix with these.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "build\frozen\retinue\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion
Source: "LICENSE"; DestDir: "{app}"
Source: "build\THIRD-PARTY-LICENCES.txt"; DestDir: "{app}"

[Icons]
Name: "{autoprograms}\Retinue"; Filename: "{app}\retinue.exe"

[Registry]
Root: HKA; Subkey: "Software\Classes\Retinue.Plan"; ValueType: string; ValueData: "Plan"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\Retinue.Plan\shell\open\command"; ValueType: string; ValueData: """{app}\retinue.exe"" ""%1"""
Root: HKA; Subkey: "Software\Classes\.md\OpenWithProgids"; ValueType: string; ValueName: "Retinue.Plan"; ValueData: ""; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\.json\OpenWithProgids"; ValueType: string; ValueName: "Retinue.Plan"; ValueData: ""; Flags: uninsdeletevalue

[Run]
Filename: "{app}\retinue.exe"; Description: "Open Retinue"; Flags: postinstall nowait skipifsilent

[Code]
procedure PutOnPath(Wanted: Boolean);
var
  Path, Entry: String;
begin
  Entry := ';' + ExpandConstant('{app}');
  if not RegQueryStringValue(HKCU, 'Environment', 'Path', Path) then
    Path := '';
  Path := Path + ';';
  StringChangeEx(Path, Entry + ';', ';', True);
  Delete(Path, Length(Path), 1);
  if Wanted then
    Path := Path + Entry;
  RegWriteExpandStringValue(HKCU, 'Environment', 'Path', Path);
end;

procedure CurStepChanged(Step: TSetupStep);
begin
  if Step = ssPostInstall then
    PutOnPath(True);
end;

procedure CurUninstallStepChanged(Step: TUninstallStep);
begin
  if Step = usPostUninstall then
    PutOnPath(False);
end;
