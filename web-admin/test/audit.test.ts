import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { DEEDS, deedOf } from "../src/ui/audit";

function deed(method: string, path: string, request = {}, location: string | null = null): string {
  const entry = { id: 1, account: "admin", created_at: "", location };
  return deedOf({ ...entry, method, path: `/api/v1/${path}`, request });
}

void test("every write of the API has its sentence", () => {
  const missing: string[] = [];
  let path = "";
  for (const line of readFileSync("../schema/openapi.yaml", "utf8").split("\n")) {
    path = /^ {2}(\/\S+):$/.exec(line)?.[1] ?? path;
    const method = /^ {4}(post|put|patch|delete):$/.exec(line)?.[1];
    const route = `${method?.toUpperCase()} ${path.slice("/api/v1/".length).replace(/\{\w+\}/g, "*")}`;
    if (method !== undefined && path.startsWith("/api/") && !(route in DEEDS)) missing.push(route);
  }
  assert.deepEqual(missing, []);
});

void test("a sentence has the request's own words, whatever they hold", () => {
  assert.equal(
    deed("POST", "ladders/main/bans", { name: "a.B", reason: "$1 [x] {name}" }),
    "banned the name a.B from main: $1 [x] {name}",
  );
  assert.equal(
    deed("POST", "voidings", { ladder: "main", bot: "a.B 1" }),
    "voided the results of the bot a.B 1 on main",
  );
  assert.equal(
    deed("POST", "voidings", { key: 3, dry_run: true }),
    "counted the results sent with key 3",
  );
  assert.equal(
    deed("PATCH", "ladders/main", { target_battles: 5 }),
    "changed the ladder main: target battles to 5",
  );
});
