import { box, element, span } from "./dom.ts";

/** A row of radio buttons. Values are compared as text. */
export function choice<Value>(
  legend: string,
  options: [label: string, value: Value][],
  chosen: Value,
  onChange: (value: Value) => void,
): HTMLElement {
  const labels = options.map(([label, value]) => {
    const checked = String(value) === String(chosen);
    const onchange = (): void => onChange(value);
    const radio = element("input", { type: "radio", name: legend, checked, onchange });
    return element("label", {}, radio, span("", label));
  });
  return element("fieldset", {}, element("legend", {}, legend), box("segments", ...labels));
}
