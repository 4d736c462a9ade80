// The program writes to a file system in memory. This keeps its files in the browser's database,
// and hands those that the user saves to the browser as downloads.
"use strict";

class KeptFiles {
  static home = "/home/user";
  static captures = "/Downloads"; // these are downloaded, and not kept
  static #settings = `${KeptFiles.home}/.config/`;
  static #unsaved = `${KeptFiles.#settings}fulcrum/unsaved`;

  #fs;
  #warn;
  #database = null;
  #changed = new Set();
  #own = new Set(); // the copies of this tab's unsaved work
  #tabs = new BroadcastChannel("fulcrum");

  constructor(fs, warn) {
    this.#fs = fs;
    this.#warn = warn;
    fs.mkdirTree(KeptFiles.home);
    this.#watch("close", (stream) => stream.isWrite ? [stream.path] : []);
    this.#watch("rename", (from, to) => [from, to]);
    this.#watch("unlink", (path) => [path]);
    this.#tabs.addEventListener("message", ({data}) => data === "ask" && this.#tabs.postMessage([...this.#own]));
  }

  async restore() {
    const done = (request) => new Promise((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });
    try {
      const opening = indexedDB.open("fulcrum");
      opening.onupgradeneeded = () => opening.result.createObjectStore("files", {keyPath: "path"});
      this.#database = await done(opening);
      const live = await this.#ownedByOtherTabs();
      const files = await done(this.#database.transaction("files").objectStore("files").getAll());
      files.filter(({path}) => !live.includes(path)).forEach((file) => this.#write(file));
    } catch (failure) {
      this.#refused(failure);
    }
  }

  /**
   * Takes in files from outside, each with a name and bytes, and returns their folder. That is the
   * home folder, or a new one if they would replace anything there that differs from them.
   */
  add(files) {
    const clashes = (folder) => files.some(({name, bytes}) => {
      const held = this.#read(`${folder}/${name}`);
      return held && (held.length !== bytes.length || held.some((byte, i) => byte !== bytes[i]));
    });
    let folder = KeptFiles.home;
    for (let number = 2; clashes(folder); ++number) {
      folder = `${KeptFiles.home}/opened ${number}`;
    }
    for (const {name, bytes} of files) {
      const file = {path: `${folder}/${name}`, bytes, time: Date.now()};
      this.#write(file);
      this.#change((store) => store.put(file));
    }
    return folder;
  }

  /** Acts on what the program has written or removed since the last call. */
  sync() {
    const paths = [...this.#changed].filter((path) => !/^\/(dev|proc)\/|\/\.fulcrum-[^/]*$/.test(path));
    this.#changed.clear();
    for (const path of paths) {
      const bytes = this.#read(path);
      if (bytes && !path.startsWith(KeptFiles.#settings)) {
        KeptFiles.#download(path, bytes);
      }
      if (path.startsWith(KeptFiles.#unsaved)) {
        for (const each of [".json", ".note"].map((ending) => path.replace(/\.\w+$/, ending))) {
          bytes ? this.#own.add(each) : this.#own.delete(each);
          this.#keep(each);
        }
      } else if (!path.startsWith(`${KeptFiles.captures}/`)) {
        this.#keep(path);
      }
    }
  }

  /** Before the page goes. A tab that was asleep may have had its copies discarded by another. */
  keepOwn() {
    this.sync();
    this.#own.forEach((path) => this.#keep(path));
  }

  /** Their work is not lost, and is not for this tab to offer. */
  async #ownedByOtherTabs() {
    const paths = [];
    this.#tabs.addEventListener("message", ({data}) => Array.isArray(data) && paths.push(...data));
    this.#tabs.postMessage("ask");
    await new Promise((resolve) => setTimeout(resolve, 150));
    return paths;
  }

  #watch(call, pathsOf) {
    const original = this.#fs[call];
    this.#fs[call] = (...words) => {
      const paths = pathsOf(...words).map((path) => path.startsWith("/") ? path : `${this.#fs.cwd()}/${path}`);
      const result = original(...words);
      paths.forEach((path) => this.#changed.add(path));
      return result;
    };
  }

  #read(path) {
    const {object} = this.#fs.analyzePath(path);
    return object && this.#fs.isFile(object.mode) ? this.#fs.readFile(path) : null;
  }

  #write({path, bytes, time}) {
    this.#fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    this.#fs.writeFile(path, bytes);
    this.#fs.utime(path, time, time);
    this.#changed.delete(path);
  }

  #keep(path) {
    const bytes = this.#read(path);
    this.#change((store) => bytes ? store.put({path, bytes, time: Date.now()}) : store.delete(path));
  }

  // One file at a time, so that two tabs never undo each other's saves.
  #change(action) {
    const transaction = this.#database?.transaction("files", "readwrite");
    if (transaction) {
      transaction.onabort = () => this.#refused(transaction.error);
      action(transaction.objectStore("files"));
      transaction.commit();
    }
  }

  #refused(failure) {
    this.#warn(`Unsaved work will not survive a reload: ${failure?.message}`);
  }

  static #download(path, bytes) {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([bytes]));
    link.download = path.slice(path.lastIndexOf("/") + 1);
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }
}
