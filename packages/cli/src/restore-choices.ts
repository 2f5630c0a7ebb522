import type { AgentHarness, SessionConfig } from "@pi-host/harness";

/**
 * For a session that is taken back: a prompt must run with the mode and the model that its window showed when it was
 * sent, whatever another process has chosen since.
 */
export async function restoreChoices(harness: AgentHarness, shown: SessionConfig): Promise<void> {
  const differs = async (choice: keyof SessionConfig): Promise<boolean> =>
    (await harness.getConfig())[choice] !== shown[choice];
  // The project's extensions may bring the mode or the model.
  if ((await differs("mode")) || (await differs("model"))) await harness.start();
  if (await differs("mode")) await harness.setMode(shown.mode);
  if (shown.model && (await differs("model"))) await harness.setModel(shown.model);
  if (await differs("thinkingLevel")) await harness.setThinkingLevel(shown.thinkingLevel);
}
