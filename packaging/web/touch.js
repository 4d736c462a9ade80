// Fingers as a mouse. One taps and drags, a long press is the right button, and two pan and pinch.
"use strict";

class Fingers {
  static #slack = 6; // pixels that a tap may wander
  static #longPress = 550; // ms
  static #notch = 1.2; // what one notch of the wheel zooms by

  #canvas;
  #start = null; // where one finger came down, until it is known what it does
  #button = null; // the one that is held
  #last;
  #timer;

  /** Make it before SDL starts to listen, whose own touches are only the left button. */
  constructor(canvas) {
    this.#canvas = canvas;
    for (const type of ["touchstart", "touchmove", "touchend", "touchcancel"]) {
      canvas.addEventListener(type, (event) => {
        event.preventDefault();
        event.stopImmediatePropagation();
        const fingers = [...event.targetTouches];
        type === "touchmove" ? this.#move(fingers) : this.#change(type, fingers);
      }, {passive: false});
    }
  }

  static #middle([a, b = a]) {
    const spread = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    return {clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2, spread};
  }

  #change(type, fingers) {
    clearTimeout(this.#timer);
    if (this.#start && type === "touchend") {
      this.#press(0);
    }
    this.#release();
    if (type !== "touchstart" || fingers.length > 2) {
      return;
    }
    this.#point(Fingers.#middle(fingers));
    if (fingers.length === 2) {
      this.#press(1);
      return;
    }
    this.#canvas.focus();
    this.#start = this.#last;
    this.#timer = setTimeout(() => {
      this.#press(2);
      this.#release();
    }, Fingers.#longPress);
  }

  #move(fingers) {
    const [before, now] = [this.#last, Fingers.#middle(fingers)];
    if (this.#start && Math.hypot(now.clientX - before.clientX, now.clientY - before.clientY) > Fingers.#slack) {
      clearTimeout(this.#timer);
      this.#press(0);
    }
    if (this.#button === null) {
      return;
    }
    this.#point(now);
    if (before.spread > 0 && now.spread > 0) {
      const notches = Math.log(now.spread / before.spread) / Math.log(Fingers.#notch);
      this.#canvas.dispatchEvent(new WheelEvent("wheel", {...now, deltaY: -100 * notches}));
    }
  }

  #point(place) {
    this.#last = place;
    this.#send("mousemove");
  }

  #press(button) {
    [this.#start, this.#button] = [null, button];
    this.#send("mousedown");
  }

  #release() {
    if (this.#button !== null) {
      this.#send("mouseup");
    }
    this.#start = this.#button = null;
  }

  #send(type) {
    this.#canvas.dispatchEvent(new MouseEvent(type, {...this.#last, button: this.#button, bubbles: true}));
  }
}
