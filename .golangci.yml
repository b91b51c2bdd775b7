version: "2"
run:
  allow-parallel-runners: true
linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - gocritic
    - misspell
    - modernize
    - nilerr
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    misspell:
      ignore-rules: [descripton] # The typing mistake that the docs and tests show.
    # The import table of docs/architecture.md. No layer imports a later one, and each library has one owner.
    depguard:
      rules:
        before-files:
          files: ["**/build/{cache,data,diag,git,parallel,text}/**", "!$test"]
          deny:
            - pkg: github.com/skillmanac/skillmanac/build/archive
            - pkg: github.com/skillmanac/skillmanac/build/forge
            - pkg: github.com/skillmanac/skillmanac/build/output
            - pkg: github.com/skillmanac/skillmanac/build/route
            - pkg: github.com/skillmanac/skillmanac/build/secrets
            - pkg: github.com/skillmanac/skillmanac/build/skill
            - pkg: github.com/skillmanac/skillmanac/build/source
        before-prose:
          files: ["**/build/{cache,data,diag,git,parallel,text,archive,forge,output,route,secrets,skill,source}/**", "!$test"]
          deny:
            - pkg: github.com/skillmanac/skillmanac/build/changelog
            - pkg: github.com/skillmanac/skillmanac/build/diff
            - pkg: github.com/skillmanac/skillmanac/build/highlight
            - pkg: github.com/skillmanac/skillmanac/build/markdown
        before-findings:
          files: ["**/build/{cache,data,diag,git,parallel,text,archive,forge,output,route,secrets,skill,source,changelog,diff,highlight,markdown}/**", "!$test"]
          deny:
            - pkg: github.com/skillmanac/skillmanac/build/clients
            - pkg: github.com/skillmanac/skillmanac/build/config
            - pkg: github.com/skillmanac/skillmanac/build/history
            - pkg: github.com/skillmanac/skillmanac/build/lint
            - pkg: github.com/skillmanac/skillmanac/build/needs
            - pkg: github.com/skillmanac/skillmanac/build/review
            - pkg: github.com/skillmanac/skillmanac/build/search
            - pkg: github.com/skillmanac/skillmanac/build/trigger
            - pkg: github.com/skillmanac/skillmanac/build/usage
        before-catalogue:
          files: ["**/build/{cache,data,diag,git,parallel,text,archive,forge,output,route,secrets,skill,source,changelog,diff,highlight,markdown,clients,config,history,lint,needs,review,search,trigger,usage}/**", "!$test"]
          deny:
            - pkg: github.com/skillmanac/skillmanac/build/catalogue
        before-views:
          files: ["**/build/{cache,data,diag,git,parallel,text,archive,forge,output,route,secrets,skill,source,changelog,diff,highlight,markdown,clients,config,history,lint,needs,review,search,trigger,usage,catalogue}/**", "!$test"]
          deny:
            - pkg: github.com/skillmanac/skillmanac/build/changeset
            - pkg: github.com/skillmanac/skillmanac/build/discovery
            - pkg: github.com/skillmanac/skillmanac/build/feed
            - pkg: github.com/skillmanac/skillmanac/build/report
            - pkg: github.com/skillmanac/skillmanac/build/scaffold
            - pkg: github.com/skillmanac/skillmanac/build/site
            - pkg: github.com/skillmanac/skillmanac/build/theme
        before-stages:
          files: ["**/build/{cache,data,diag,git,parallel,text,archive,forge,output,route,secrets,skill,source,changelog,diff,highlight,markdown,clients,config,history,lint,needs,review,search,trigger,usage,catalogue,changeset,discovery,feed,report,scaffold,site,theme}/**", "!$test"]
          deny:
            - pkg: github.com/skillmanac/skillmanac/build$
            - pkg: github.com/skillmanac/skillmanac/build/serve
        only-git:
          files: ["**/build/**", "!**/build/git/**", "!**/build/testenv/**", "!$test"]
          deny: [{pkg: os/exec}]
        only-serve:
          files: ["**/build/**", "!**/build/serve/**", "!**/build/testenv/**", "!$test"]
          deny: [{pkg: net/http}, {pkg: github.com/fsnotify}]
        only-markdown:
          files: ["**/build/**", "!**/build/markdown/**", "!**/build/testenv/**", "!$test"]
          deny: [{pkg: github.com/yuin/goldmark}, {pkg: github.com/microcosm-cc}]
        only-highlight:
          files: ["**/build/**", "!**/build/highlight/**", "!**/build/testenv/**", "!$test"]
          deny: [{pkg: github.com/alecthomas/chroma}, {pkg: github.com/dlclark}]
        only-data:
          files: ["**/build/**", "!**/build/data/**", "!**/build/testenv/**", "!$test"]
          deny: [{pkg: gopkg.in/yaml.v3}]
        only-search:
          files: ["**/build/**", "!**/build/search/**", "!**/build/testenv/**", "!$test"]
          deny: [{pkg: github.com/blevesearch}]
        only-archive:
          files: ["**/build/**", "!**/build/archive/**", "!**/build/testenv/**", "!$test"]
          deny: [{pkg: github.com/klauspost}]
        only-secrets:
          files: ["**/build/**", "!**/build/secrets/**", "!**/build/testenv/**", "!$test"]
          deny: [{pkg: github.com/zricethezav}]
        only-diff:
          files: ["**/build/**", "!**/build/diff/**", "!**/build/testenv/**", "!$test"]
          deny: [{pkg: github.com/aymanbagabas}]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
