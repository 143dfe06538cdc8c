// What papers, keys and banks share. `data` holds only strings and numbers, which Typst prints as they are.
#let data = json(bytes(sys.inputs.data))
#let muted = luma(80)

#let pages(title, body) = {
  set document(title: title, date: none)
  set text(font: ("Libertinus Serif", "Noto Serif Devanagari"), size: 11pt, top-edge: 0.75em, bottom-edge: -0.2em)
  set par(leading: 0.4em, spacing: 0.7em)
  set page(
    paper: data.paper,
    margin: (x: 22mm, top: 20mm, bottom: 24mm),
    footer: context text(size: 9pt, fill: muted, grid(
      columns: (1fr, auto),
      column-gutter: 2em,
      title, [Page #counter(page).display() of #counter(page).final().first()],
    )),
  )
  show heading.where(level: 1): set text(size: 17pt)
  show heading.where(level: 2): set text(size: 12.5pt)
  show heading.where(level: 2): set block(above: 1.5em, below: 0.6em)
  body
}

#let joined(..texts) = texts.pos().filter(text => text != "").join(" · ", default: "")
#let marks(count) = if count == 1 [1 mark] else [#count marks]
#let rule = line(length: 100%, stroke: 0.7pt)
#let gap(width) = box(width: width, stroke: (bottom: 0.5pt), height: 0.8em)
#let wording(question) = question.pieces.map(piece => [#piece]).join(gap(28mm))

#let numbered(question, body, breakable: false) = block(above: 1.1em, breakable: breakable, grid(
  columns: (2em, 1fr),
  column-gutter: 0.6em,
  align(right, strong[#question.number.]), body,
))

#let choices(question) = if question.choices.len() > 0 {
  let longest = calc.max(..question.choices.map(choice => choice.clusters().len()))
  grid(
    columns: (1fr,) * if longest <= 16 { 4 } else if longest <= 38 { 2 } else { 1 },
    gutter: 0.5em,
    ..question.choices.enumerate(start: 1).map(((place, choice)) => grid(
      columns: (1.7em, 1fr),
      numbering("(a)", place), choice,
    )),
  )
}

#let solution(question) = {
  par[*Answer:* #if question.letter != none [(#question.letter)] #question.answer]
  par(text(size: 9pt, fill: muted, joined(question.difficulty, question.citation)))
}

#let part-heading(place, part) = heading(level: 2)[
  Part #numbering("I", place). #part.title #h(1fr)
  #text(size: 10pt, weight: "regular")[#part.questions.len() × #marks(part.marks)]
]

#let masthead(subtitle) = {
  let header = data.header
  align(center, {
    if header.institution != "" { par(text(size: 13pt, header.institution)) }
    heading(level: 1, if header.course == "" [Examination] else { header.course })
    par(text(size: 12pt, joined(header.exam_type, subtitle)))
  })
  let facts = (
    ("Instructor", header.instructor),
    ("Date", header.date),
    ("Duration", header.duration),
    ("Total", marks(data.marks)),
  ).filter(((_, value)) => value != "")
  v(0.4em)
  rule
  grid(columns: (1fr, 1fr), gutter: 0.6em, ..facts.map(((name, value)) => [*#name:* #value]))
  rule
}
