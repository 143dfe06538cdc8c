"""The API of each console page. To add a page, add its module here and its script to static/pages/index.js."""

from bot.console.pages import answers, conversations, documents, exams, gaps, overview, questions, review, tickets

PAGES = [
    overview.page,
    gaps.page,
    answers.page,
    conversations.page,
    review.page,
    tickets.page,
    documents.page,
    questions.page,
    exams.page,
]
