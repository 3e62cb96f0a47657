export interface Keybinding {
  name: string;
  editable?: { key: string; modifiers?: string[] }[];
  uneditable?: { key: string; modifiers?: string[] }[];
  restricted?: boolean;
  onDown?(context: object): unknown;
}

let closed = false;

export const keybindings = {
  actions: new Map<string, Keybinding>(),
  register(namespace: string, action: string, binding: Keybinding): void {
    if (closed) throw new Error("A keybinding must be registered during the init hook.");
    keybindings.actions.set(`${namespace}.${action}`, binding);
  },
};

export function closeKeybindings(): void {
  closed = true;
}
