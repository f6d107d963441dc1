version: 2
project_name: errand

builds:
  - main: ./cmd/errand
    env: [CGO_ENABLED=0]
    flags: [-trimpath, -buildvcs=true] # "errand version" names the commit
    ldflags: [-s -w]
    targets: [linux_amd64, linux_arm64, linux_arm_7, darwin_amd64, darwin_arm64, windows_amd64]

archives:
  - files: [README.md, CHANGELOG.md, .env.example, docs/*]
    format_overrides: [{goos: windows, formats: [zip]}]
