// Takes the README's picture: the project's own KAMI screenshot, solved.

import { inProject, launch, press, shown } from "./harness.js";

const playground = await launch();
const page = await playground.open("kami", { viewport: { width: 1280, height: 960 } });
await press(page, "Solve it");
await shown(page, ".caption", "Step 1 of");
await page.mouse.move(0, 0);
await page.screenshot({ path: inProject("docs/playground.png") });
await playground.close();
