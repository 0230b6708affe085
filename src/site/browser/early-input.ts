declare global {
  interface Window {
    /** The controls that the reader used before this script ran. The layout's inline script collects them. */
    usedEarly?: Set<Element>;
  }
}

function repeater(control: Element): () => void {
  if (control instanceof HTMLFormElement) return () => control.requestSubmit();
  if (control instanceof HTMLButtonElement) return () => control.click();
  const { value, checked } = control as HTMLInputElement;
  return () => {
    Object.assign(control, { value, checked });
    if (control === document.activeElement) control.dispatchEvent(new Event('focus'));
    for (const type of ['input', 'change']) control.dispatchEvent(new Event(type, { bubbles: true }));
  };
}

/** Call before the set-up, which resets fields. The result, called after it, does again what the reader did. */
export function takeEarlyInput(): () => void {
  const steps = [...(window.usedEarly ?? [])].map(repeater);
  delete window.usedEarly;
  return () => {
    for (const step of steps) step();
  };
}
