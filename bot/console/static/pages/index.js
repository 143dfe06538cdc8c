// The pages, in the menu's order. Each module exports { title, render(view, argument) }.

const NAMES = ["overview", "gaps", "answers", "conversations", "review", "tickets", "documents", "questions", "exams"];

export default await Promise.all(NAMES.map(async (name) => ({ name, ...(await import(`./${name}.js`)) })));
