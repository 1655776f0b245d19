/** The worker: start Pyodide, then pass each request to inside/requests.py. It imports no module
 * of the page's, as an import map does not reach a worker. */

const TICK_MS = 50;
const SHORT_GAP_MS = 2;
const LONGEST_GAP_MS = 4000; // Any longer, and the laptop was asleep.
const SIGALRM = 14;
const MOST_MEMORY = 768 * 2 ** 20;

/** @type {((request: string) => void) | undefined} */
let answer;

/** @param {string} base64 */
function fromBase64(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

/** @param {string | ArrayBuffer} gzipped */
function unpack(gzipped) {
  const bytes = typeof gzipped === "string" ? fromBase64(gzipped) : gzipped;
  const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}

/** @param {ArrayBuffer} data */
function asText(data) {
  return new TextDecoder().decode(data);
}

/** @param {ArrayBuffer} source */
function importSource(source) {
  return import(`data:text/javascript;charset=utf-8,${encodeURIComponent(asText(source))}`);
}

/**
 * @param {import("pyodide").PyodideAPI["FS"]} disk
 * @param {[string, number][]} sizes
 * @param {ArrayBuffer} joined The files, end to end
 */
function writeFiles(disk, sizes, joined) {
  let offset = 0;
  for (const [name, size] of sizes) {
    disk.mkdirTree(`/dojo/${name.slice(0, name.lastIndexOf("/"))}`);
    disk.writeFile(`/dojo/${name}`, new Uint8Array(joined, offset, size));
    offset += size;
  }
}

/**
 * Pyodide reads slot 0 of its interrupt buffer every few dozen instructions, for a signal to raise.
 * A page opened from disk has no shared memory to write one into, so this stand-in keeps a clock.
 *
 * A long gap between two readings is mostly time spent waiting for a free core. It counts for less,
 * so that a busy machine does not make right code look endless.
 */
const clock = {
  spent: 0,
  lastRead: 0,
  nextTick: 0,
  get 0() {
    const now = performance.now();
    const gap = Math.min(now - this.lastRead, LONGEST_GAP_MS);
    this.spent += gap > SHORT_GAP_MS ? gap / 4 : gap;
    this.lastRead = now;
    if (this.spent < this.nextTick) return 0;
    this.nextTick = this.spent + TICK_MS;
    return SIGALRM;
  },
  set 0(_cleared) {},
};

/** Python raises MemoryError when its memory cannot grow, which is better than a crashed tab. */
function limitMemory() {
  const grow = WebAssembly.Memory.prototype.grow;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * 2 ** 16 > MOST_MEMORY) throw new RangeError("Too large.");
    return grow.call(this, pages);
  };
}

/** @param {Record<string, string | ArrayBuffer>} payload */
async function start(payload) {
  const names = Object.keys(payload);
  const contents = await Promise.all(Object.values(payload).map(unpack));
  const files = Object.fromEntries(names.map((name, index) => [name, contents[index]]));
  postMessage({ kind: "starting", done: 0.2 });

  // Pyodide fetches its WebAssembly, and a zip of the standard library, which may be empty here.
  globalThis.fetch = async (url) => {
    const body = String(url).endsWith(".wasm") ? files["pyodide.asm.wasm"] : "";
    return new Response(body, { headers: { "Content-Type": "application/wasm" } });
  };
  limitMemory();
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await importSource(files["pyodide.mjs"]);
  const pyodide = await loadPyodide({
    createPyodideModule: (await importSource(files["pyodide.asm.mjs"])).default,
    lockFileContents: asText(files["pyodide-lock.json"]),
    indexURL: "file:///embedded/",
    env: { PYTHONPATH: "/dojo/lib", PYTHONDONTWRITEBYTECODE: "1" },
    fsInit: async (disk) => writeFiles(disk, JSON.parse(asText(files["sizes.json"])), files.files),
  });
  postMessage({ kind: "starting", done: 0.6 });

  const requests = pyodide.pyimport("dice_dojo.web.inside.requests");
  const send = (/** @type {string} */ json) => postMessage(JSON.parse(json));
  answer = requests.start("/dojo/kit", send, () => clock.spent / 1000);
  pyodide.setInterruptBuffer(/** @type {any} */ (clock));
  postMessage({ kind: "ready" });
}

globalThis.onmessage = async ({ data }) => {
  try {
    if (answer) answer(JSON.stringify(data));
    else await start(data);
  } catch (error) {
    postMessage({ kind: "crashed", cause: String(error) });
  }
};
