#!/usr/bin/env python3
"""Checks the tests' requests, and the stand-in's replies, against GitHub's OpenAPI description.

Usage: openapi.py api.github.com.json exchanges.jsonl

A request must be valid as it is. A reply has only the fields that prlint reads, so it may lack
required ones, but each field that it has must be GitHub's, with GitHub's type.
"""

import json
import re
import sys
from pathlib import Path
from typing import Any

from jsonschema import Draft7Validator

Json = Any


def json_schema(node: Json, partial: bool) -> Json:
    """Turn OpenAPI 3.0 schemas into JSON Schemas that admit no unknown field."""
    if isinstance(node, list):
        return [json_schema(item, partial) for item in node]
    if not isinstance(node, dict):
        return node
    schema = {key: json_schema(value, partial) for key, value in node.items()}
    if partial and isinstance(schema.get("required"), list):
        del schema["required"]
    if partial and "oneOf" in schema:
        schema["anyOf"] = schema.pop("oneOf")
    if schema.get("type") == "object" and schema.get("properties"):
        schema.setdefault("additionalProperties", False)
    return {"anyOf": [schema, {"type": "null"}]} if schema.get("nullable") is True else schema


class Description:
    def __init__(self, path: Path) -> None:
        self.document: Json = json.loads(path.read_text(encoding="utf-8"))
        schemas = self.document["components"]["schemas"]
        self.components = {partial: {"schemas": json_schema(schemas, partial)} for partial in (False, True)}

    def resolve(self, node: Json) -> Json:
        if "$ref" not in node:
            return node
        _, _, kind, name = node["$ref"].split("/")
        return self.document["components"][kind][name]

    def operation(self, method: str, path: str) -> Json:
        def fits(template: str) -> bool:
            pattern = re.sub(r"\{[^}]+\}", "[^/]+", template.replace("/{path}", "(/.*)?"))
            return method.lower() in self.document["paths"][template] and bool(re.fullmatch(pattern, path))

        template = min(filter(fits, self.document["paths"]), key=lambda template: template.count("{"))
        return self.document["paths"][template][method.lower()]

    def validate(self, value: Json, schema: Json, partial: bool) -> None:
        Draft7Validator({"allOf": [json_schema(schema, partial)], "components": self.components[partial]}).validate(value)

    def check(self, exchange: Json) -> str:
        operation = self.operation(exchange["method"], exchange["path"])
        parameters = {one["name"]: one for one in map(self.resolve, operation["parameters"]) if one["in"] == "query"}
        for name, value in exchange["query"].items():
            schema = parameters[name]["schema"]
            self.validate(int(value) if schema["type"] == "integer" else value, schema, partial=False)
        if "requestBody" in operation:
            self.validate(exchange["request"], operation["requestBody"]["content"]["application/json"]["schema"], partial=False)
        if exchange["status"] == 404 and "404" not in operation["responses"]:
            # Any route answers 404 for an owner that is not there, and few list it.
            return str(operation["operationId"])
        response = self.resolve(operation["responses"][str(exchange["status"])])
        if exchange["reply"] is not None:
            self.validate(exchange["reply"], response["content"]["application/json"]["schema"], partial=True)
        return str(operation["operationId"])


def main() -> int:
    description = Description(Path(sys.argv[1]))
    exchanges = [json.loads(line) for line in set(Path(sys.argv[2]).read_bytes().splitlines())]
    # GraphQL is not part of this description. graphql_queries.py checks it.
    rest = [one for one in exchanges if not one["path"].endswith("/graphql")]
    operations = {description.check(exchange) for exchange in rest}
    print(f"{len(rest)} distinct exchanges fit {len(operations)} operations: {', '.join(sorted(operations))}")
    return 0 if operations else 1


if __name__ == "__main__":
    sys.exit(main())
