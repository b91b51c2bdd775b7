package config

import (
	"encoding/json"
	"reflect"
	"time"
)

// SchemaFile is where init writes the schema, beside the settings.
const SchemaFile = "skillmanac.schema.json"

// Schema returns the JSON Schema of skillmanac.yaml, for editors.
func Schema(vocabulary Vocabulary) []byte {
	schema := vocabulary.describe(reflect.ValueOf(Default()), "")
	schema["$schema"], schema["title"] = "http://json-schema.org/draft-07/schema#", File
	encoded, _ := json.MarshalIndent(schema, "", "  ") // It holds only maps, lists, strings and numbers.
	return append(encoded, '\n')
}

// describe returns the schema of a setting whose default is value.
func (v Vocabulary) describe(value reflect.Value, tag reflect.StructTag) map[string]any {
	element := func() map[string]any { return v.describe(reflect.Zero(value.Type().Elem()), tag) }
	switch {
	case value.Type() == reflect.TypeFor[time.Time]():
		return map[string]any{"type": "string", "format": "date"}
	case value.Kind() == reflect.Struct:
		return v.describeStruct(value)
	case value.Kind() == reflect.Slice:
		return map[string]any{"type": "array", "items": element()}
	case value.Kind() == reflect.Map && value.Type().Elem().Kind() == reflect.String:
		names := map[string]any{"enum": v.choices(tag.Get("keys"))}
		return map[string]any{"type": "object", "propertyNames": names, "additionalProperties": element()}
	case value.Kind() == reflect.Map:
		return map[string]any{"type": "object", "additionalProperties": element()}
	case value.Kind() == reflect.Int:
		return map[string]any{"type": "integer", "minimum": 0}
	case v.choices(tag.Get("is")) != nil:
		return map[string]any{"enum": v.choices(tag.Get("is"))}
	}
	return map[string]any{"type": "string"}
}

func (v Vocabulary) describeStruct(value reflect.Value) map[string]any {
	properties, required := map[string]any{}, []string{}
	for field, fallback := range value.Fields() {
		key := field.Tag.Get("key")
		if key == "" {
			continue
		}
		property := v.describe(fallback, field.Tag)
		if doc := field.Tag.Get("doc"); doc != "" {
			if property["description"] = doc; !fallback.IsZero() {
				property["default"] = fallback.Interface()
			}
		}
		if properties[key] = property; field.Tag.Get("required") != "" {
			required = append(required, key)
		}
	}
	return map[string]any{"type": "object", "properties": properties, "required": required, "additionalProperties": false}
}
