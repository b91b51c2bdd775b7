«define "install"»«/* Each line starts with the caller's indentation. */ -»
«.»: "${SKILLMANAC_SOURCE:?set this variable of the repository to the git URL of skillmanac}"
«.»: "${SKILLMANAC_COMMIT:?set this variable of the repository to a commit of skillmanac}"
«.»clone="$(mktemp -d)"
«.»git -C "$clone" init --quiet
«.»git -C "$clone" fetch --quiet --depth 1 -- "$SKILLMANAC_SOURCE" "$SKILLMANAC_COMMIT"
«.»git -C "$clone" checkout --quiet FETCH_HEAD
«.»GOBIN="$HOME/.skillmanac/bin" go -C "$clone" install -trimpath ./cmd/skillmanac
«- end»
