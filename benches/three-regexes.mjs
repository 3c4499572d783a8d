// @ts-check
// The kind of script that projects use today, as the benchmark's yardstick.
import { readFileSync } from "node:fs";

/** @type {[string, RegExp, boolean][]} */
const checks = [
  ["no release note", /```release-note\s*[^`\s][^`]*```/, false],
  ["Fixes without a number", /^fixes #\s*$/im, true],
  ["empty section", /\*\*:\s*(<!--[^>]*-->\s*)?\*\*/, true],
];

/** @type {(path: string) => {path: string, problems: string[]}} */
const lint = (path) => {
  const body = readFileSync(path, "utf8");
  return { path, problems: checks.filter(([, pattern, bad]) => pattern.test(body) === bad).map(([name]) => name) };
};

console.log(JSON.stringify(process.argv.slice(2).map(lint)));
