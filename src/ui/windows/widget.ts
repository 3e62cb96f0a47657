import { t } from "../../host/text.ts";
import { keyOf, nameOf, type Person } from "../../world/people.ts";
import { createWidget } from "../widget/widget.ts";
import { openWindow } from "./window.ts";

export const open = (person: Person): Promise<void> =>
  openWindow({
    id: keyOf(person),
    title: t("widget.title", { name: nameOf(person) }),
    width: 480,
    keep: true,
    create: () => createWidget(person, false),
  });
