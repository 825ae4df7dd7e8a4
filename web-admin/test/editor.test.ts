import assert from "node:assert/strict";
import { test } from "node:test";
import { helperFor, packageFor, pathOf, template } from "../src/editor/draft";
import { handInsOf } from "../src/ui/handIns";

test("a file is named by its package and its public class, whatever its comments say", () => {
  const text =
    '// package no; public class No\npackage a.b;\nclass Shy { String s = "class X"; }\n';
  assert.equal(pathOf(text), "a/b/Shy.java");
  assert.equal(pathOf(`${text}public final class Göran {}`), "a/b/Göran.java");
  assert.equal(pathOf(helperFor([text])), "a/b/Helper1.java");
  assert.equal(pathOf(""), "Unnamed.java");
});

test("any account's name makes a package that Java and Robocode take", () => {
  const names = ["ann-lee", "3rd", "new", "robocode", "x".repeat(64)];
  assert.deepEqual(names.map(packageFor), [
    "ann_lee",
    "by_3rd",
    "by_new",
    "by_robocode",
    "x".repeat(28),
  ]);
  assert.equal(pathOf(template("ann")), "ann/MyRobot.java");
});

test("loose source goes together, each folder and archive alone, and a team last", () => {
  const paths = ["T.team", "A.java", "a.jar", "B.java", "p/src/C.java", "p/.git/x", "q/D.java"];
  const handIns = handInsOf(paths.map((path) => ({ path, content: null })));
  assert.deepEqual(
    handIns.map(({ files }) => files.map(({ path }) => path)),
    [["A.java", "B.java"], ["a.jar"], ["p/src/C.java"], ["q/D.java"], ["T.team"]],
  );
});
