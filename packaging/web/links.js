// A link's fragment is "#scene=" and then, gzipped and in base64url, a name, a line feed and a file.
"use strict";

const linkPrefix = "#scene=";
const longestLink = 100_000; // characters
const largestLinkedScene = 8_000_000; // bytes, unpacked

/** All of a stream. `counted` hears how much has come, and may throw. */
async function bytesOf(stream, counted = () => {}) {
  const chunks = [];
  let size = 0;
  const reader = stream.getReader();
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    counted(size += next.value.length);
    chunks.push(next.value);
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

async function linkTo(scene) {
  const blob = new Blob([scene]);
  const packed = await bytesOf(blob.stream().pipeThrough(new CompressionStream("gzip")));
  const code = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""));
  if (code.length > longestLink || blob.size > largestLinkedScene) {
    throw new Error("This scene is too large for a link. Save it, and send the file.");
  }
  const fragment = code.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return location.origin + location.pathname + linkPrefix + fragment;
}

/** What a message puts around a link, such as a full stop or a line break, is passed over. */
async function sceneOfLink(fragment) {
  let scene;
  try {
    const code = decodeURIComponent(fragment.slice(linkPrefix.length)).replace(/[^\w-]/g, "");
    const packed = Uint8Array.from(atob(code.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
    const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
    scene = new TextDecoder().decode(await bytesOf(stream, (size) => {
      if (size > largestLinkedScene) {
        throw new RangeError();
      }
    }));
  } catch (failure) {
    throw new Error(failure instanceof RangeError
      ? `The link's scene is larger than the limit of ${largestLinkedScene / 1e6} MB.`
      : "The link is damaged, or was cut short. Ask for it again.");
  }
  const end = scene.indexOf("\n");
  const name = [...scene.slice(0, end).replace(/[/\p{Cc}]|^\./gu, "_")].slice(0, 60).join("") || "shared";
  return {name: `${name}.json`, bytes: new TextEncoder().encode(scene.slice(end + 1))};
}
