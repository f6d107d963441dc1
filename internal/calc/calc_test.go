package calc

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"
)

// answers has a calculation and its reply on each line.
const answers = `15% of 80 | 15% of 80 = 12
twelve times 7 | 12 x 7 = 84
The square root of 144? | sqrt(144) = 12
sqrt 2 | sqrt(2) = about 1.414213562
sqrt(4)^3 | (sqrt(4))^3 = 8
cube root of -27 | cube root of (-27) = -3
sum of 3 and 5 | 3 + 5 = 8
sum of one hundred and five | 100 + 5 = 105
one hundred and five plus thirty-one | 105 + 31 = 136
two million three hundred thousand / 1.5 thousand | 2300000 / 1.5 thousand = about 1533.333333
subtract 4 from 10 | 10 - 4 = 6
add 3 to 4 | 3 + 4 = 7
add up 1, 2 and 3 | 1 + 2 + 3 = 6
1,250.50 / 3 | 1250.50 / 3 = about 416.8333333
$100 / 3 | 100 / 3 = about 33.33
20% off 45 | 20% off 45 = 36
18% tip on $45 | 18% of 45 = 8.10
80 + 15% | 80 + 15% = 92
2^10 | 2^10 = 1024
2^3^2 | 2^(3^2) = 512
-2^2 | -2^2 = -4
2 ** -2 | 2^(-2) = 0.25
2^64 + 1 | 2^64 + 1 = 18446744073709551617
1.0001^100000 | 1.0001^100000 = about 22015.45605
7 to the 3rd power | 7^3 = 343
two to the tenth | 2^10 = 1024
0.1+0.2 | 0.1 + 0.2 = 0.3
010 + 1e3 | 010 + 1e3 = 1010
half of 30 | 1/2 of 30 = 15
two thirds of half a million | 2/3 of 1/2 million = about 333333.3333
3/4 of 12 | 3 / 4 x 12 = 9
1/2 divided by 1/4 | 1 / 2 / (1 / 4) = 2
two and a half times three point five | 2 1/2 x 3.5 = 8.75
5 factorial | 5! = 120
17 % 5 | 17 mod 5 = 2
2(3+4) = | 2 x (3 + 4) = 14
9x6 | 9 x 6 = 54
5000-1250 | 5000 - 1250 = 3750
what percent of 80 is 20 | 20 out of 80 = 25%
percent change from 80 to 60 | change from 80 to 60 = -25%
average of 100,200,600 | average of 100, 200, 600 = 300
median of 9 1 4 2 | median of 9, 1, 4, 2 = 3
round 2.675 to 2 decimal places | 2.675 rounded = 2.68
5 miles in km | 5 miles = 8.04672 km
5k in miles | 5 km = about 3.10686 miles
how many ounces in a pound | 1 lb = 16 oz
how many ounces are in 1 1/2 cups | 1 1/2 US cups = 12 US fl oz
convert 70f to celsius | 70 F = about 21.1111 C
-40°C in °F | -40 C = -40 F
12 in in ft | 12 inches = 1 foot
5'10" in cm | 5 feet 10 inches = 177.8 cm
5 foot 2 in cm | 5 feet 2 inches = 157.48 cm
5 ft 3 in to cm | 5 feet 3 inches = 160.02 cm
100 ft2 in m2 | 100 sq feet = 9.290304 sq m
1 acre in square feet | 1 acre = 43560 sq feet
90 km/h to m/s | 90 km per hour = 25 m per second
half a cup in tbsp | 1/2 US cups = 8 tbsp
an imperial pint in ml | 1 imperial pint = 568.26125 ml
1h 30 min in seconds | 1 hour 30 minutes = 5400 seconds
how many days in a year | 1 year = about 365 days
2 GiB in MB | 2 GiB = 2147.483648 MB
1/0 | I can't divide by zero.
0^-1 | I can't divide by zero.
5 mod 0 | I can't divide by zero.
sqrt(-1) | A negative number has no real square root.
2.5! | Only whole numbers from zero up have a factorial.
-300 c in f | That is colder than absolute zero.
2 cups in grams | I can't convert US cups to g: one measures volume and the other weight.`

func TestAnswers(t *testing.T) {
	for line := range strings.SplitSeq(answers, "\n") {
		text, want, _ := strings.Cut(line, " | ")
		a, err := Evaluate(text)
		if err != nil {
			a.Text = err.Error()
		}
		if a.Text != want || !Is(text) {
			t.Errorf("%s: got %q, want %q", text, a.Text, want)
		}
	}
	if a, _ := Evaluate("3 feet in inches"); a.Value != "36" || a.Unit != "inches" {
		t.Errorf("got %+v", a)
	}
}

func TestLookAlikes(t *testing.T) {
	for _, text := range []string{
		"", "42", "-5", "1,250.50", "50%", "$20", "two hundred", "a half", "1 1/2", "(7)", "pi", "2027-03-08", "3/8/2027", "8-3-27", "8.3.2027",
		"555-0147", "555-010-4477", "(555) 010-4477", "+1 555-010-4477", "+44 20 7946 0000", "020-7946-0000", "10:30", "ten to six", "2 and 4",
		"add milk", "add 2", "5 miles", "in 5 minutes", "10 minutes to 6", "3 times a day", "$5 + €5", "5 dollars in euros", "1 +", "take 2", "---", "1,5 + 2",
	} {
		if a, err := Evaluate(text); Is(text) || err == nil {
			t.Errorf("%q was read as %q", text, a.Text)
		}
	}
}

func TestLimits(t *testing.T) {
	for text, want := range map[string]string{
		"9^9^9": "too big", "10^1001": "too big", "0.1^99999": "too small", "99999999!": "too big", "9!!!": "too big", "1e999999999 + 1": "too big",
		strings.Repeat("(", 60) + "1+1" + strings.Repeat(")", 60): "nested",
		strings.Repeat("1+", 600) + "1":                           "too long",
	} {
		if _, err := Evaluate(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20s: got %v", text, err)
		}
	}
}

// randomSum returns a fully bracketed calculation and its value.
func randomSum(r *rand.Rand, depth int) (string, *big.Rat) {
	if depth == 0 {
		n := r.Int64N(20000) - 10000
		return big.NewRat(n, 100).FloatString(2), big.NewRat(n, 100)
	}
	left, a := randomSum(r, r.IntN(depth))
	right, b := randomSum(r, r.IntN(depth))
	i := r.IntN(6)
	f := []func(z, a, b *big.Rat) *big.Rat{(*big.Rat).Add, (*big.Rat).Sub, (*big.Rat).Mul}[i%3]
	return fmt.Sprintf("(%s %s %s)", left, []string{"+", "-", "*", "plus", "minus", "times"}[i], right), f(new(big.Rat), a, b)
}

func TestExactAndEchoedFaithfully(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		text, want := randomSum(r, 3)
		a, err := Evaluate(text)
		if got, ok := new(big.Rat).SetString(a.Value); !ok || got.Cmp(want) != 0 {
			t.Fatalf("%s: got %+v, %v, want %s", text, a, err, want)
		}
		echo, _, _ := strings.Cut(a.Text, " = ")
		if again, _ := Evaluate(echo); again.Value != a.Value {
			t.Fatalf("%s was echoed as %s, which is %s", text, a.Text, again.Value)
		}
	}
}

func TestEveryUnitConvertsToItself(t *testing.T) {
	for word := range unitsByWord() {
		if a, err := Evaluate("7.5 " + word + " to " + word); a.Value != "7.5" {
			t.Errorf("%s: got %+v, %v", word, a, err)
		}
	}
}

func FuzzEvaluate(f *testing.F) {
	for line := range strings.SplitSeq(answers, "\n") {
		text, _, _ := strings.Cut(line, " | ")
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		a, err := Evaluate(text)
		if _, number := new(big.Rat).SetString(a.Value); err == nil && (!number || !Is(text) || len(a.Value) > 2*maxDigits) {
			t.Errorf("got %+v", a)
		}
	})
}

func BenchmarkIs(b *testing.B) {
	for _, text := range []string{"remind me to call mum", "Add a second bag of flour to the list", "15% of 80"} {
		b.Run(text, func(b *testing.B) {
			for b.Loop() {
				Is(text)
			}
		})
	}
}
