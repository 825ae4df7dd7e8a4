import assert from "node:assert/strict";
import { test } from "node:test";
import { Refusal } from "../src/api/refusal";
import { messageOf } from "../src/ui/messages";

const refusal = (name, detail) => new Refusal(400, { type: `urn:tankard:problem:${name}`, detail });
const FIELDS = [{ name: "width", label: "Width" }];

test("names and paths stay as they are, even those that resemble a field", () => {
  for (const start of ["al/Hero.properties", "width.Bot", "width/A.class", "widths", "$&", "ßot"]) {
    const message = messageOf(refusal("invalid", `${start} is missing`), FIELDS);
    assert.equal(message, `Not accepted: ${start} is missing.`);
  }
});

test("the type decides, whatever the detail says", () => {
  const ended = messageOf(refusal("not-signed-in", "anything"));
  assert.equal(ended, "That failed: your session had ended; try again.");
  assert.equal(messageOf(refusal("gone", "this needs a token")), "Not found: this needs a token.");
});

test("a new type, or an answer that is no problem document, is still shown", () => {
  assert.equal(messageOf(refusal("brand-new", "no reason")), "That failed: no reason.");
  assert.equal(messageOf(new Refusal(502, null)), "That failed: the server answered 502.");
});
