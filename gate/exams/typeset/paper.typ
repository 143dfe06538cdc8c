#import "style.typ": *

#let version = "Version " + data.version
#show: pages.with(joined(data.header.course, data.header.exam_type, version))

#let instructions = (
  choice: [Circle the one right choice.],
  blank: [Write the missing word, phrase or figure in the gap.],
  short: [Answer in a phrase or a sentence.],
  essay: [Answer in a paragraph of your own words.],
)
#let lines(count) = stack(..range(count).map(_ => box(width: 100%, height: 8mm, stroke: (bottom: 0.3pt + muted))))

#masthead(version)
#block(above: 1.6em)[*Name:* #gap(1fr) #h(1.5em) *ID:* #gap(45mm)]

#for (place, part) in data.parts.enumerate(start: 1) {
  part-heading(place, part)
  block(sticky: true, emph(instructions.at(part.kind)))
  for question in part.questions {
    numbered(question, {
      par(wording(question))
      choices(question)
      if part.kind == "short" { lines(2) } else if part.kind == "essay" { lines(9) }
    })
  }
}

#align(center, block(above: 2em, emph[End of the paper]))
