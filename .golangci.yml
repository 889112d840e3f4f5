version: "2"

run:
  tests: true

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [seckill]
  exclusions:
    paths: [node_modules]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

linters:
  default: standard
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - gocheckcompilerdirectives
    - gochecknoinits
    - gocognit
    - gocritic
    - godox
    - intrange
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - reassign
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign

  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]

  settings:
    gocognit:
      min-complexity: 25
    misspell:
      ignore-rules: [cancelled, cancelling]
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: context-as-argument
          arguments: [{ allowTypesBefore: "*testing.T,testing.TB" }]
        - name: context-keys-type
        - name: dot-imports
        - name: error-naming
        - name: error-return
        - name: exported
          arguments: [disableStutteringCheck]
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: superfluous-else
        - name: unreachable-code
        - name: var-naming

    # Imports run one way: cmd, handler, middleware, service, repository, domain.
    depguard:
      rules:
        gin:
          files: [$all, "!${base-path}/handler/**", "!${base-path}/middleware/**", "!${base-path}/bench/**"]
          deny:
            - { pkg: github.com/gin-gonic/gin, desc: Gin belongs in handler and middleware }
        storage:
          files:
            - $all
            - "!$test"
            - "!${base-path}/repository/**"
            - "!${base-path}/bench/**"
            - "!${base-path}/internal/testkit/**"
          deny:
            - { pkg: gorm.io, desc: GORM belongs in repository }
            - { pkg: github.com/glebarez/sqlite, desc: GORM belongs in repository }
            - { pkg: github.com/redis/go-redis, desc: go-redis belongs in repository }
        everywhere:
          deny:
            - { pkg: modernc.org/sqlite, desc: it registers the same driver name as glebarez/sqlite and panics at start }
        test-helpers:
          files: [$all, "!$test", "!${base-path}/bench/**", "!${base-path}/internal/testkit/**"]
          deny:
            - { pkg: seckill/internal/testkit, desc: only tests use the test kit }
            - { pkg: seckill/internal/localserver, desc: only tests and the benchmark start servers }
        middleware:
          files: ["${base-path}/middleware/**", "!$test"]
          deny:
            - { pkg: seckill/handler, desc: handler is a higher layer }
        service:
          files: ["${base-path}/service/**", "!$test"]
          deny:
            - { pkg: seckill/handler, desc: handler is a higher layer }
            - { pkg: seckill/middleware, desc: middleware is a higher layer }
        repository:
          files: ["${base-path}/repository/**", "!$test"]
          deny:
            - { pkg: seckill/handler, desc: handler is a higher layer }
            - { pkg: seckill/middleware, desc: middleware is a higher layer }
            - { pkg: seckill/service, desc: service is a higher layer }
        domain:
          files: ["${base-path}/domain/**", "!$test"]
          deny:
            - { pkg: seckill/, desc: domain imports nothing of ours }
        internal:
          files: ["${base-path}/internal/**", "!${base-path}/internal/testkit/**"]
          list-mode: lax
          allow: [seckill/internal]
          deny:
            - { pkg: seckill/, desc: a helper knows no layer }
