# Publishes the skill catalogue from the default branch, and reviews merge requests.
variables:
«- with .Source»
  SKILLMANAC_SOURCE: «quote .»
«- end»
«- with .Commit»
  SKILLMANAC_COMMIT: «quote .»
«- end»
  SKILLS: «quote .Folder»
  GIT_DEPTH: "0" # Changelogs, releases and dates come from the history.
  SKILLMANAC_CACHE: $CI_PROJECT_DIR/.cache/skillmanac

.skillmanac:
  image: golang:1.26
  cache:
    key: skillmanac
    paths: [.cache/skillmanac]
  before_script:
    - |
«template "install" "      "»
      export PATH="$HOME/.skillmanac/bin:$PATH"

review-skills:
  extends: .skillmanac
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script:
    - skillmanac diff "$CI_MERGE_REQUEST_DIFF_BASE_SHA" --dir "$SKILLS"
    - skillmanac check "$SKILLS"
    - skillmanac test "$SKILLS"

publish-skills:
  extends: .skillmanac
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    - skillmanac build "$SKILLS" -o public --base-url "$CI_PAGES_URL"
  pages: true
