# Builds the release's archives into dist/. CONTRIBUTING.md has the command.
version: 2
project_name: seckill

builds:
  - main: ./cmd/seckill
    env: [CGO_ENABLED=0]
    targets: [linux_amd64_v1, linux_arm64_v8.0, darwin_amd64_v1, darwin_arm64_v8.0, windows_amd64_v1]
    flags: [-trimpath]
    ldflags: ["-s -X main.version={{ .Version }} -X main.commit={{ .FullCommit }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    # The name has no version, so that the manual's commands hold for every release.
    name_template: "seckill_{{ .Os }}_{{ .Arch }}"
    wrap_in_directory: true
    files: [LICENSE, "README*.md", CHANGELOG.md, CONTRIBUTING.md, api/openapi.yaml, docs, "deploy/*.{conf,json,service,yml}"]

checksum:
  name_template: checksums.txt

# CHANGELOG.md is written by hand, and the archives are published by hand.
changelog:
  disable: true
release:
  disable: true
