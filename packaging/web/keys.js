// What the browser's keyboard does otherwise than a desktop's, and keys for a screen that has none.
// SDL listens on the window, so these tell it by events of their own.
"use strict";

function sendKey(type, code, keyCode, ctrlKey = false) {
  window.dispatchEvent(new KeyboardEvent(type, {code, keyCode, ctrlKey}));
}

function pressWithControl(code, keyCode) {
  sendKey("keydown", "ControlLeft", 17, true);
  sendKey("keydown", code, keyCode, true);
  sendKey("keyup", code, keyCode, true);
  sendKey("keyup", "ControlLeft", 17);
}

/** Call it before SDL starts to listen. `paste` gives the program the clipboard's text. */
function listenToKeys(paste) {
  const filter = (event) => {
    if (!event.isTrusted) {
      return;
    }
    const pastes = (event.ctrlKey || event.metaKey) && event.keyCode === 86;
    const ours = event.target.closest?.("header, footer");
    if (ours || pastes || event.metaKey || ["F5", "F11", "Meta"].includes(event.key)) {
      event.stopImmediatePropagation();
    }
    // On a Mac, Command stands for Ctrl. The browser keeps its own reload and address bar.
    if (!ours && !pastes && event.metaKey && event.type === "keydown" && /^[a-km-qs-z]$/i.test(event.key)) {
      event.preventDefault();
      pressWithControl(event.code, event.keyCode);
    }
  };
  ["keydown", "keyup", "keypress"].forEach((type) => window.addEventListener(type, filter, true));
  window.addEventListener("paste", (event) => {
    if (!event.target.closest?.("footer")) {
      paste(event.clipboardData.getData("text"));
      pressWithControl("KeyV", 86);
    }
  });
}

/** The footer's arrows are held as keys are, and its box types into the one that has the caret. */
function listenToFooter(footer) {
  for (const button of footer.querySelectorAll("[data-key]")) {
    const [code, keyCode] = button.dataset.key.split(" ");
    button.onpointerdown = () => sendKey("keydown", code, keyCode);
    button.onpointerup = button.onpointercancel = button.onpointerleave = () => sendKey("keyup", code, keyCode);
    button.oncontextmenu = button.onmousedown = (event) => event.preventDefault();
  }
  const box = footer.querySelector("input");
  box.form.onsubmit = (event) => {
    event.preventDefault();
    pressWithControl("KeyA", 65);
    for (const letter of box.value) {
      window.dispatchEvent(new KeyboardEvent("keypress", {charCode: letter.codePointAt(0)}));
    }
    sendKey("keydown", "Enter", 13);
    sendKey("keyup", "Enter", 13);
    box.value = "";
    box.blur();
  };
}
