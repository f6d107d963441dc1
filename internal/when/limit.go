package when

// limitPiece reads what bounds a repeat: "until June", "for 10 days", "5 times",
// "starting monday" or "except sundays".
func (p *parser) limitPiece() bool {
	if !p.repeats && !p.is(wStarting) || p.prep != wOther {
		return false
	}
	switch {
	case p.eat(wUntil):
		p.until = p.inner(true)
		return p.until != nil && p.claim(hasUntil)
	case p.eat(wStarting), p.spelled(0, "beginning") && p.eat(wEdge), (p.with(hasRepeat) || p.leads()) && p.eat(wFrom):
		p.eat(wFrom)
		p.from = p.inner(false)
		p.firm = p.firm || !p.repeats
		return p.from != nil && p.claim(hasFrom)
	case p.eat(wExcept), p.spelled(0, "but") && p.eat(wCloser):
		return p.exceptions()
	}
	start := p.i
	spanning := p.eat(wFor)
	afterFor := p.i
	if n, ok := p.times(); ok {
		p.count = n
		return (p.with(hasRepeat) || p.lenient) && p.claim(hasCount)
	}
	p.i = afterFor
	if p.eat(wThe) {
		p.eat(wNext)
	}
	l, ok := p.length()
	if !ok && p.tok(-1).class == wNext {
		u := p.unitWord()
		l.add(1, u)
		ok = u != 0
	}
	if !spanning || !ok {
		p.i = start
		return false
	}
	// In "run every day for 20 minutes" the length belongs to the run.
	if l.elapsed() && (!p.with(hasFreq) || p.freq > hour || l.seconds < p.interval*p.freq.seconds()*2) {
		return false
	}
	p.until = &spec{has: hasShift, shift: l, shiftBase: true}
	return p.claim(hasUntil)
}

func (u unit) seconds() int {
	var l length
	l.add(1, u)
	return l.seconds
}

func (p *parser) exceptions() bool {
	if p.spelled(0, "not") {
		p.i++
	}
	_ = p.eat(wOn) || p.eat(wFor)
	p.eat(wThe)
	set, _ := p.weekdayList()
	if !p.with(hasWeekday) {
		p.weekdays = workweek | weekend
	}
	p.weekdays &^= set
	p.has |= hasWeekday | hasRepeat
	return set != 0 && p.weekdays != 0
}

// inner reads the day at which a repeat starts or stops, as a spec of its own.
func (p *parser) inner(clockToo bool) *spec {
	outer, firm := p.spec, p.firm
	p.spec, p.firm = spec{}, true
	if p.is(wMonth) {
		start := p.progress
		if p.prep = wIn; !p.datePiece() {
			p.progress = start
		}
	}
	for !p.vague && p.piece(true) {
		continue
	}
	if p.prep = wAt; p.has == 0 && clockToo && !p.clockPiece() {
		p.has = 0
	}
	read := p.spec
	p.spec, p.firm = outer, firm
	if read.has == 0 || read.vague || read.with(hasRepeat) {
		return nil
	}
	return &read
}
