#!/usr/bin/env python3
"""Checks every GraphQL query that prlint sends against GitHub's schema.

Usage: graphql_queries.py schema.graphql exchanges.jsonl

The queries are the files under src, and whatever the tests sent, so one that is written inline is caught too. Each
recorded request is also run against the schema with the stand-in's reply as its data, which checks the variables and
that the stand-in answers as GitHub could.
"""

import json
import sys
from pathlib import Path

from graphql import build_schema, execute_sync, parse, validate

SOURCE = Path(__file__).resolve().parent.parent / "src"


def main() -> int:
    schema = build_schema(Path(sys.argv[1]).read_text(encoding="utf-8"), assume_valid=True)
    exchanges = [json.loads(line) for line in set(Path(sys.argv[2]).read_bytes().splitlines())]
    sent = [one for one in exchanges if one["path"].endswith("/graphql")]
    queries = {path.read_text(encoding="utf-8") for path in SOURCE.rglob("*.graphql")}
    faults = ["no test sends this query:\n" + query for query in queries - {one["request"]["query"] for one in sent}]
    for one in sent:
        query, data = parse(one["request"]["query"]), one["reply"].get("data")
        errors = validate(schema, query)
        if data is not None and not errors:
            errors = execute_sync(schema, query, data, variable_values=one["request"]["variables"]).errors or []
        faults += map(str, errors)
    print(*faults, f"{len(sent)} distinct requests, of {len(queries)} queries: {len(faults)} faults", sep="\n")
    return 0 if queries and not faults else 1


if __name__ == "__main__":
    sys.exit(main())
