import assert from "node:assert/strict";
import { homedir } from "node:os";
import { test } from "node:test";
import { readHosts } from "../../src/host/setting";

test("a relative file and Python start at the folder that the entry names", () => {
  const { hosts } = readHosts({ "~/shop/": { file: "rules.py", python: ".venv/bin/python" } }, [
    `${homedir()}/shop/src`,
  ]);
  const folder = `${homedir()}/shop`;
  assert.deepEqual(hosts, [
    { key: "~/shop/", folder, file: `${folder}/rules.py`, python: `${folder}/.venv/bin/python` },
  ]);
});

test("no entry can mean whichever folder is open", () => {
  for (const key of [".", "", "shop", "${workspaceFolder}", "*"]) {
    const { hosts, faults } = readHosts({ [key]: { file: "rules.py" } }, ["/work/shop"]);
    assert.deepEqual([hosts, faults.length], [[], 1]);
  }
  assert.equal(readHosts({ "/work": { file: "rules.py" } }, ["/work/shop"]).hosts[0]!.file, "/work/rules.py");
});

test("an entry for a folder that is not open is left alone, and a misshapen one is named", () => {
  assert.deepEqual(readHosts({ "/work/shop2": { file: "rules.py" } }, ["/work/shop"]), { hosts: [], faults: [] });
  for (const entry of ["rules.py", null, { file: 1 }, { file: "a.py", python: 3 }])
    assert.match(readHosts({ "/work/shop": entry }, ["/work/shop"]).faults[0]!, /needs a value such as/);
});
