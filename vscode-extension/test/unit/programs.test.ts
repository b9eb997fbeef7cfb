import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { PrivateEnvironment } from "../../src/server/environment";
import { commandLine } from "../../src/server/launch";
import { configuredProgram, executable, findOnPath } from "../../src/server/programs";
import { choosePython } from "../../src/server/python";

const root = mkdtempSync(path.join(tmpdir(), "axon-"));
const at = (name: string) => path.join(root, name);
after(() => rmSync(root, { recursive: true }));

function program(name: string, script = ""): string {
  mkdirSync(path.dirname(at(name)), { recursive: true });
  writeFileSync(at(name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return at(name);
}

test("PATH yields nothing relative, and nothing from an open folder", () => {
  const [inside, outside] = [program("project/bin/tool"), program("project-tools/tool")];
  symlinkSync(at("project/bin"), at("link"));
  const searchPath = ["", path.relative(".", at("project-tools")), at("project/bin"), at("link"), at("project-tools")];
  assert.deepEqual(findOnPath("tool", [at("project")], searchPath.join(":")), {
    usable: [outside],
    inWorkspace: [inside, at("link/tool")],
  });
});

test("the home folder or the root, when open, hides no program", (context) => {
  const home = process.env.HOME;
  context.after(() => (process.env.HOME = home));
  process.env.HOME = at("home");
  const python = program("home/.pyenv/shims/python3");
  for (const open of [at("home"), "/"])
    assert.deepEqual(findOnPath("python3", [open], path.dirname(python)).usable, [python]);
  assert.deepEqual(findOnPath("python3", [at("home/.pyenv")], path.dirname(python)).usable, []);
});

test("on Windows an app alias, which cannot be followed, and a batch shim are programs", () => {
  const shim = program("windows/python.bat");
  program("windows/python");
  symlinkSync("nowhere", at("windows/python3.exe"));
  const found = ["python", "python3", "python3.exe", "py"].map((name) => executable(at(`windows/${name}`), "win32"));
  assert.deepEqual(found, [shim, at("windows/python3.exe"), at("windows/python3.exe"), null]);
});

test("a batch shim is started through cmd.exe, and gives way to the Python behind it", async () => {
  const [shell, words] = commandLine("C:\\My Tools\\python.BAT", ["-I", "-"], "win32");
  assert.match(shell, /^.:\\.*\\cmd\.exe$/);
  assert.deepEqual(words, ["/d", "/s", "/c", '""C:\\My Tools\\python.BAT" -I -"']);
  assert.deepEqual(commandLine("C:\\python.exe", ["-I"], "win32"), ["C:\\python.exe", ["-I"]]);
  const shim = program("shims/python.bat", `printf '%s\\n' '3 12 True "C:\\\\Zo\\u00eb\\\\python.exe"'`);
  assert.equal(await choosePython([shim], root), "C:\\Zoë\\python.exe");
});

test("a setting names a program by its absolute path", () => {
  const tool = program("my tools/tool");
  assert.equal(configuredProgram("s", ` "${tool}" `), tool);
  assert.equal(configuredProgram("s", ""), undefined);
  assert.throws(() => configuredProgram("s", path.relative(".", tool)), /not an absolute path/);
  assert.throws(() => configuredProgram("s", at("my tools")), /not a program/);
});

test("the first Python that will do is chosen, or the lack is named", async () => {
  const [old, bare, good] = ["3 9 True", "3 12 False", "3 11 True"].map((answer) => program(answer, `echo ${answer}`));
  const broken = program("broken", "exit 9");
  assert.equal(await choosePython([broken, old!, bare!, good!], root), good);
  await assert.rejects(choosePython([broken], root), /needs Python 3\.11 or later, and none was found/);
  await assert.rejects(choosePython([old!], root), /is 3\.9/);
  await assert.rejects(choosePython([old!, bare!], root), /python3-venv/);
});

test("an environment is ready only after a whole install of this very wheel, by its path", async () => {
  const wheel = program("dist/axon_lsp-1-py3-none-any.whl");
  const python = (pip: string) =>
    program(
      "python",
      `if [ "$3" = venv ]; then mkdir -p "$4/bin"; cp "$0" "$4/bin/python"; cp "$0" "$4/bin/axon-lsp"; else ${pip}; fi`,
    );
  const environment = new PrivateEnvironment(at("storage"), at("dist"));
  const lines: string[] = [];
  const observer = {
    signal: new AbortController().signal,
    progress: () => {},
    log: (line: string) => lines.push(line),
  };

  await assert.rejects(
    environment.install(python("echo 'ERROR: No route' >&2; exit 1"), observer),
    /not installed\. No route\. Check/,
  );
  assert.equal(environment.state, "absent");
  await environment.install(python('shift 4; echo "$*"'), observer);
  assert.equal(environment.state, "ready");
  assert.deepEqual(
    lines
      .at(-1)!
      .split(" ")
      .filter((word) => !word.startsWith("--")),
    ["install", wheel],
  );

  const [working, abort] = [environment.server, new AbortController()];
  const cancelling = {
    ...observer,
    signal: abort.signal,
    progress: (step: string) => step === "fetching x" && abort.abort(),
  };
  await assert.rejects(environment.install(python("echo Collecting x; exec sleep 60"), cancelling), /abort/i);
  assert.deepEqual([environment.state, environment.server], ["ready", working]);
  await environment.install(python("true"), observer);
  await environment.removeOthers();
  assert.notEqual(environment.server, working);
  assert.deepEqual([environment.state, readdirSync(at("storage")).length], ["ready", 2]);

  writeFileSync(wheel, "a later build");
  assert.equal(environment.state, "outdated");
});
