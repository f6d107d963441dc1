version: "2"

run:
  build-tags: [integration]

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - forbidigo
    - gochecknoinits
    - misspell
    - nolintlint
    - revive
    - unconvert
    - usestdlibvars
    - wastedassign
  exclusions:
    presets: [std-error-handling]
    rules:
      - {linters: [forbidigo], path: '_test\.go$|^store/|^internal/chattest/'}
      - {linters: [forbidigo], path: ^internal/tools/, text: ask store by name}
  settings:
    # Only store writes SQL. A family of tools writes GORM queries, on a confined handle.
    forbidigo:
      analyze-types: true
      forbid:
        - {pattern: '\.Unconfined$', msg: the connection itself is for tests}
        - {pattern: '^gorm\.DB\.(Statement|ConnPool|Config|Session)$', msg: a confined handle keeps its connection}
        - {pattern: '^gorm\.DB\.|\.Here$|^store\.(View|Tx)\.(Mails|Inbox)$', msg: ask store by name}
    staticcheck:
      # ST1005: some errors are whole sentences, shown to people as they are.
      checks: [all, -ST1005, -QF1008]
    revive:
      rules:
        - name: context-as-argument
          arguments: [{allowTypesBefore: "*testing.T,*testing.B,testing.TB"}]
        - name: error-return
        - name: exported
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: superfluous-else
        - name: var-naming
    # Imports run one way. Each rule lists the packages of ours that a folder may use.
    depguard:
      rules:
        store:
          list-mode: lax
          files: ["**/store/*.go", "!$test"]
          deny: [{pkg: errand/, desc: store imports nothing of ours}]
        registry:
          list-mode: lax
          files: ["**/registry/*.go", "!$test"]
          allow: [errand/store, errand/internal/secret, errand/internal/trust, errand/internal/locale]
          deny: [{pkg: errand/, desc: "registry imports only store, secret, trust and locale"}]
        confirm:
          list-mode: lax
          files: ["**/confirm/*.go", "!$test"]
          allow: [errand/store, errand/registry, errand/internal/trust, errand/internal/locale]
          deny: [{pkg: errand/, desc: "confirm imports only registry, store, trust and locale"}]
        channels:
          list-mode: lax
          files: ["**/channels/**", "!$test"]
          allow: [errand/store, errand/channels, errand/internal/words, errand/internal/geo, errand/internal/services/mail, errand/kb/eml]
          deny: [{pkg: errand/, desc: "channels import only store, words, geo and the mail client"}]
        planner:
          list-mode: lax
          files: ["**/planner/*.go", "!$test"]
          allow: [errand/planner/english, errand/registry, errand/internal/llm, errand/internal/when, errand/internal/ticks, errand/internal/trust, errand/internal/words, errand/internal/locale]
          deny: [{pkg: errand/, desc: the planner reads no database and runs no tool}]
        english:
          list-mode: lax
          files: ["**/planner/english/**", "!$test"]
          allow: [errand/planner/rank, errand/registry, errand/internal/when, errand/internal/words, errand/internal/todo, errand/internal/remind, errand/internal/amount, errand/internal/geo, errand/internal/locale]
          deny: [{pkg: errand/, desc: "english imports only registry, rank and pure parsers"}]
        scheduler:
          list-mode: lax
          files: ["**/scheduler/**", "!$test"]
          allow: [errand/store, errand/scheduler, errand/internal/when, errand/internal/ticks, errand/internal/words, errand/internal/services, errand/internal/policy, errand/internal/events, errand/internal/locale]
          deny: [{pkg: errand/, desc: the scheduler writes rows and runs no tool}]
        policy:
          list-mode: lax
          files: ["**/internal/policy/*.go", "!$test"]
          allow: [errand/store]
          deny: [{pkg: errand/, desc: policy imports only store}]
        events:
          list-mode: lax
          files: ["**/internal/events/*.go", "!$test"]
          allow: [errand/store, errand/internal/services/calendar, errand/internal/when, errand/internal/words, errand/internal/locale]
          deny: [{pkg: errand/, desc: "events imports only store, the calendar service, when, words and locale"}]
        books:
          list-mode: lax
          files: ["**/internal/books/**", "!$test"]
          allow: [errand/store, errand/internal/books, errand/internal/services/speech, errand/internal/charset, errand/internal/words, errand/internal/ticks]
          deny: [{pkg: errand/, desc: "books imports only store, speech, charset, words and ticks"}]
        story:
          list-mode: lax
          files: ["**/internal/story/**", "!$test"]
          allow: [errand/internal/story$, errand/internal/llm, errand/internal/words, errand/internal/ticks]
          deny: [{pkg: errand/, desc: "a story's Writer and Director reach no database"}]
        kb:
          list-mode: lax
          files: ["**/kb/**", "!$test", "!**/internal/tools/**"]
          allow: [errand/store, errand/kb, errand/internal/llm, errand/internal/charset]
          deny: [{pkg: errand/, desc: "kb imports only store, llm and charset"}]
        gateway:
          list-mode: lax
          files: ["**/internal/gateway/*.go", "!$test"]
          allow: [errand/planner, errand/registry, errand/confirm, errand/channels$, errand/store, errand/internal/crash, errand/internal/words, errand/internal/ticks, errand/internal/secret, errand/internal/trust, errand/internal/when, errand/internal/locale]
          deny: [{pkg: errand/, desc: the gateway knows no tool and no adapter}]
        tools:
          list-mode: lax
          files: ["**/internal/tools/**", "!$test"]
          allow:
            - errand/registry
            - errand/store
            - errand/kb
            - errand/internal/when
            - errand/internal/policy
            - errand/internal/books
            - errand/internal/story
            - errand/internal/calc
            - errand/internal/amount
            - errand/internal/events
            - errand/internal/remind
            - errand/internal/charset
            - errand/internal/words
            - errand/internal/chart
            - errand/internal/geo
            - errand/internal/locale
            - errand/internal/ticks
            - errand/internal/secret
            - errand/internal/todo
            - errand/internal/trust
            - errand/internal/services
            - errand/internal/tools
          deny: [{pkg: errand/, desc: tools know nothing of channels or planning}]
        services:
          list-mode: lax
          files: ["**/internal/services/**", "!$test"]
          allow: [errand/internal/services, errand/internal/words, errand/kb/eml, errand/internal/charset, errand/internal/geo, errand/internal/homedir, errand/internal/secretfile]
          deny: [{pkg: errand/, desc: a service client knows nothing of tools}]
        config:
          list-mode: lax
          files: ["**/internal/config/**", "!$test"]
          allow: [errand/internal/charset, errand/internal/homedir, errand/internal/secretfile]
          deny: [{pkg: errand/, desc: "config imports only charset, homedir and secretfile"}]
        locale:
          list-mode: lax
          files: ["**/internal/locale/**", "!$test"]
          allow: [errand/internal/words]
          deny: [{pkg: errand/, desc: locale imports only words}]
        when:
          list-mode: lax
          files: ["**/internal/when/**", "!$test"]
          allow: [errand/internal/locale]
          deny: [{pkg: errand/, desc: when imports only locale}]
        leaves:
          list-mode: lax
          files: ["**/planner/rank/**", "**/internal/llm/**", "**/internal/charset/**", "**/internal/homedir/**", "**/internal/secretfile/**", "**/internal/words/**", "**/internal/crash/**", "**/internal/ticks/**", "**/internal/trust/**", "!$test"]
          deny: [{pkg: errand/, desc: this package imports nothing of ours}]
        wiring:
          list-mode: lax
          files: ["$all", "!**/cmd/**", "!**/internal/app/**", "!**/internal/chattest/**", "!$test"]
          deny:
            - {pkg: errand/internal/config, desc: each package takes its own options}
            - {pkg: errand/internal/app, desc: only the commands and tests start Errand}
        test-support:
          list-mode: lax
          files: ["$all", "!**/internal/chattest/**", "!$test"]
          deny:
            - {pkg: errand/internal/fake, desc: stand-ins are for tests}
            - {pkg: errand/internal/chattest, desc: it is for tests}
        commands:
          list-mode: lax
          files: ["**/cmd/**", "!$test"]
          deny:
            - {pkg: errand/internal/gateway, desc: wiring belongs in internal/app}
            - {pkg: errand/planner, desc: wiring belongs in internal/app}
            - {pkg: errand/scheduler, desc: wiring belongs in internal/app}

formatters:
  enable: [gofmt]
