#import "style.typ": *

#let subtitle = "Answer key to version " + data.version
#show: pages.with(joined(data.header.course, subtitle, "Seed " + data.seed))

#masthead(subtitle)

#for (place, part) in data.parts.enumerate(start: 1) {
  part-heading(place, part)
  for question in part.questions {
    numbered(question, breakable: part.kind == "essay", par(wording(question)) + solution(question))
  }
}
