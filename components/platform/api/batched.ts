import { MAX_PAGE_SIZE } from "@/lib/platform/page-sizes";

/** Combines calls made in the same moment into one request. Each caller gets the whole response. */
export function batched<Answer>(
  ask: (questions: string[]) => Promise<Answer>,
): (question: string) => Promise<Answer> {
  let batch: { questions: string[]; answer: Promise<Answer> } | undefined;
  return (question) => {
    if (!batch || batch.questions.length === MAX_PAGE_SIZE) {
      const questions: string[] = [];
      const answer = new Promise((resolve) => setTimeout(resolve)).then(() => {
        batch = undefined;
        return ask(questions);
      });
      batch = { questions, answer };
    }
    batch.questions.push(question);
    return batch.answer;
  };
}
