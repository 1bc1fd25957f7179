// On a touch screen an answer box gets the numeric keypad, and beside it the keys that it lacks.

const keypad = document.getElementById("keypad").content.firstElementChild;

if (matchMedia("(pointer: coarse)").matches) {
  for (const input of document.querySelectorAll(".answer input")) {
    const keys = keypad.cloneNode(true);
    input.inputMode = "decimal";
    input.parentElement.append(keys);
    // A key that took the focus would close the keypad.
    keys.addEventListener("mousedown", (event) => event.preventDefault());
    keys.addEventListener("click", ({ target }) => {
      if (!target.value) return;
      input.focus();
      input.setRangeText(target.value, input.selectionStart, input.selectionEnd, "end");
      input.dispatchEvent(new Event("input", { bubbles: true }));
    });
  }
}
