#import "style.typ": *

#show: pages.with("Question bank")

#align(center)[
  = Question bank
  #data.count #if data.count == 1 [question] else [questions], with answers, difficulties and sources
]
#rule

#for (place, part) in data.parts.enumerate(start: 1) {
  part-heading(place, part)
  for question in part.questions {
    numbered(question, breakable: part.kind == "essay", {
      par(wording(question))
      choices(question)
      solution(question)
    })
  }
}
