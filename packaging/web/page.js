// Loads the program, and joins it to the browser's files, links and clipboard. The program's side is
// app/platform/web/display.cpp.
"use strict";

const element = (id) => document.getElementById(id);
const query = new URLSearchParams(location.search);
const mostOpened = {files: 5000, bytes: 200e6};
let program;
let kept;

function say(text) {
  element("message").textContent = element("message").title = text;
}

const report = (failure) => say(failure.message);
const exists = (path) => program.FS.analyzePath(path).exists;

function enableButtons(enabled) {
  document.querySelectorAll("header button").forEach((button) => button.disabled = !enabled);
}

function showEnd(text) {
  element("state").textContent = text;
  element("progress").hidden = true;
  element("curtain").hidden = false;
  enableButtons(false);
  kept?.sync();
}

function tellProgram(call, text) {
  const address = program.stringToNewUTF8(text);
  program[`_${call}`](address);
  program._free(address);
}

async function fetchProgram() {
  const response = await fetch("fulcrum.wasm");
  if (!response.ok) {
    throw new Error(`the server answered ${response.status} for fulcrum.wasm`);
  }
  // A server that compresses gives the packed length, of which there are about three to the whole.
  const total = response.headers.get("Content-Length") * (response.headers.has("Content-Encoding") ? 3 : 1);
  return bytesOf(response.body, (size) => {
    element("state").textContent = `Loading Fulcrum… ${(size / 1e6).toFixed(1)} MB`;
    if (total > 0) {
      element("progress").value = size / total;
    }
  });
}

/** The file that the link's scene now has, if there is one. */
async function fileOfLink() {
  const fragment = location.hash;
  if (!fragment.startsWith(linkPrefix)) {
    return null;
  }
  // So that a reload goes on with the user's own work.
  history.replaceState(null, "", location.pathname + location.search);
  const file = await sceneOfLink(fragment);
  return `${kept.add([file])}/${file.name}`;
}

function sceneOfQuery() {
  const name = query.get("scene");
  if (name === null) {
    return null;
  }
  const plain = name.trim().toLowerCase().replace(/[ _]/g, "-");
  const example = `/fulcrum/share/fulcrum/assets/${plain}.json`;
  if (/^\w[\w-]*$/.test(plain)) {
    if (exists(`/fulcrum/lib/fulcrum/scenes/${plain}.so`)) {
      return plain;
    }
    if (exists(example)) {
      return example;
    }
  }
  say(`There is no scene named "${name}".`);
  return null;
}

function openFile(path) {
  tellProgram("fulcrumOpen", path);
  element("canvas").focus();
}

/** Opens the one that is most likely the scene. The others are there for it, or for the chooser. */
async function takeFiles(chosen) {
  const nameOf = (file) => file.webkitRelativePath || file.name;
  const wanted = chosen.filter((file) => !/(^|\/)\./.test(nameOf(file)));
  if (wanted.length > mostOpened.files || wanted.reduce((sum, {size}) => sum + size, 0) > mostOpened.bytes) {
    throw new Error(`The page takes up to ${mostOpened.files} files and ${mostOpened.bytes / 1e6} MB at once.`);
  }
  const files = await Promise.all(wanted.map(async (file) =>
    ({name: nameOf(file), bytes: new Uint8Array(await file.arrayBuffer())})));
  const folder = kept.add(files);
  const kinds = [/(^|\/)project\.godot$/, /\.(tscn|tmx|tmj)$/i, /\.(json|run)$/i, /^[^/]*\.(png|jpe?g)$/i];
  const scene = kinds.map((kind) => files.find(({name}) => kind.test(name))).find(Boolean);
  say(scene || files.length === 0 ? "" : `${files.map(({name}) => name).join(", ")}: now under Home in the file chooser.`);
  if (scene) {
    openFile(`${folder}/${scene.name}`);
  }
}

/** A page that is not on HTTPS has no clipboard, and shows the text for the user to copy. */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    prompt("Copy this:", text);
  }
}

async function share(scene) {
  const link = await linkTo(scene);
  await copy(link);
  say(`Copied a link of ${link.length} characters that holds this scene.`);
}

function listen() {
  for (const what of ["files", "folder"]) {
    element(`open-${what}`).onclick = () => element(what).click();
    element(what).onchange = ({target}) => {
      takeFiles([...target.files]).catch(report);
      target.value = "";
    };
  }
  element("share").onclick = () => {
    program._fulcrumShare();
    element("canvas").focus();
  };
  element("canvas").onpointerdown = () => element("canvas").focus();
  element("canvas").oncontextmenu = window.ondragover = (event) => event.preventDefault();
  element("canvas").addEventListener("webglcontextlost", () =>
    showEnd("The browser has taken the graphics away. Reload the page: your work is kept."));
  window.ondrop = (event) => {
    event.preventDefault();
    takeFiles([...event.dataTransfer.files]).catch(report);
  };
  window.onhashchange = () => fileOfLink().then((path) => path && openFile(path), report);
  window.onbeforeunload = document.onvisibilitychange = () => {
    program._fulcrumKeep();
    kept.keepOwn();
  };
  listenToFooter(document.querySelector("footer"));
  enableButtons(true);
}

async function start() {
  let lastError = "";
  new Fingers(element("canvas"));
  listenToKeys((text) => tellProgram("fulcrumPaste", text));
  program = await loadFulcrum({
    wasmBinary: await fetchProgram(),
    canvas: element("canvas"),
    preRun: [({ENV}) => {
      ENV.HOME = KeptFiles.home;
      if (query.has("status")) {
        ENV.FULCRUM_STATUS = "/dev/shm/status.json";
      }
    }],
    printErr: (text) => console.warn(lastError = text),
    onAbort: (cause) => showEnd(`Fulcrum has stopped: ${cause}. Reload the page: your work is kept.`),
    onEnd: (cause) => showEnd(`Fulcrum has ${cause ? `stopped: ${cause}` : "closed"}. Reload the page to open it again.`),
    onFrame: (typing) => {
      element("typist").hidden = !typing;
      kept.sync();
    },
    onScene: (scene) => share(scene).catch(report),
    onTrouble: say,
    onCopy: copy,
  });
  program.FS.symlink("/fulcrum/bin/fulcrum", "/proc/self/exe");
  kept = new KeptFiles(program.FS, say);
  await kept.restore();
  program.FS.chdir(KeptFiles.home);

  const scene = await fileOfLink().catch(report) ?? sceneOfQuery();
  const runs = (...words) => program.callMain([...words, "--captures", KeptFiles.captures]) === 0;
  if (!scene || !runs(scene)) {
    if (scene) {
      say(lastError);
    }
    if (!runs()) {
      throw new Error(lastError);
    }
  }
  listen();
  element("curtain").hidden = true;
  element("canvas").focus();
}

start().catch((failure) => showEnd(
  `Fulcrum cannot start: ${failure.message}. It needs a web server, and a browser with WebGL 2 and WebAssembly SIMD.`));
