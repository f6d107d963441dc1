package fetch

import (
	"compress/gzip"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"errand/internal/fake"
)

func serve(t *testing.T, h http.Handler) (link, host string) {
	server := httptest.NewServer(h)
	t.Cleanup(server.Close)
	return server.URL, server.Listener.Addr().String()
}

func TestOnlyPublicAddressesPass(t *testing.T) {
	for _, host := range []string{"127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1", "224.0.0.1",
		"[::1]", "[::]", "[fe80::1%eth0]", "[fd00::1]", "[::ffff:10.0.0.1]", "[64:ff9b::a00:1]", "[2002:a00:1::]"} {
		if public(host+":80") == nil {
			t.Errorf("%s passed", host)
		}
	}
	for _, address := range []string{"93.184.216.34:8443", "[2606:4700::1]:443"} {
		if err := public(address); err != nil {
			t.Errorf("%s: %v", address, err)
		}
	}
}

func TestPrivateServerIsNotAskedEvenByRedirect(t *testing.T) {
	private, _ := serve(t, http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the private server was asked") }))
	hop, host := serve(t, http.RedirectHandler(private, http.StatusFound))
	for _, dial := range []DialFunc{nil, fake.Dial} {
		for _, link := range []string{private, hop} {
			if _, err := New(Options{Allow: []string{host}, Dial: dial}).Get(t.Context(), link); !errors.Is(err, ErrPrivate) {
				t.Errorf("got %v", err)
			}
		}
	}
}

func TestReadsTheArticle(t *testing.T) {
	web := fake.NewWeb()
	web.Pages = []fake.WebPage{{Path: "/bread", Title: "Baking bread at home", Text: strings.Repeat("Knead the dough, rest it, and bake. ", 30)}}
	link, _ := serve(t, web)
	page, err := New(Options{Allow: []string{"127.0.0.1"}, Dial: fake.Dial}).Read(t.Context(), strings.Replace(link, "//", "//me:secret@", 1)+"/bread")
	if want := (Page{link + "/bread", web.Pages[0].Title, strings.TrimSpace(web.Pages[0].Text)}); err != nil || page != want {
		t.Errorf("got %+v, %v", page, err)
	}
}

func TestDocuments(t *testing.T) {
	for _, tc := range []struct {
		kind, body string
		err        error
	}{
		{"text/html; charset=iso-8859-1", "<p>caf\xe9", nil},
		{"text/html", "<meta charset=windows-1252><p>caf\xe9", nil},
		{"text/html", "<!--" + strings.Repeat(" ", 2000) + "--><p>café", nil},
		{"text/plain", "\ufeffcafé\n", nil},
		{"application/pdf", "%PDF-", errNotText},
		{"text/html", "<script>render()</script>", ErrEmpty},
		{"text/html", strings.Repeat("<div>", 2000), errComplex},
		{"text/html", strings.Repeat("<br>", maxTags+1), errComplex},
	} {
		page, err := Document{&url.URL{}, tc.kind, []byte(tc.body)}.Page()
		if !errors.Is(err, tc.err) || err == nil && page.Text != "café" {
			t.Errorf("%.40q: got %+v, %v", tc.body, page, err)
		}
	}
}

func TestLimits(t *testing.T) {
	mux := http.NewServeMux()
	mux.Handle("/loop", http.RedirectHandler("/loop", http.StatusFound))
	mux.HandleFunc("/slow", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	mux.HandleFunc("/packed", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Encoding", "gzip")
		z := gzip.NewWriter(w)
		_, _ = io.WriteString(z, strings.Repeat("a", 2<<20))
		_ = z.Close()
	})
	base, host := serve(t, mux)
	for link, want := range map[string]string{
		base + "/loop": "redirects", base + "/slow": "too long", base + "/packed": "up to 1 MB", base + "/gone": "doesn't exist", "ftp://" + host: "http://",
	} {
		o := Options{Allow: []string{host}, Dial: fake.Dial, MaxBytes: 1 << 20}
		if want == "too long" {
			o.Timeout = 20 * time.Millisecond
		}
		if _, err := New(o).Get(t.Context(), link+"?token=secret"); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s: got %v", link, err)
		}
	}
}

func BenchmarkPage(b *testing.B) {
	d := Document{&url.URL{}, "text/html", []byte(strings.Repeat("<div><p>Knead the dough, <a href=/x>rest it</a>, and bake it well.</p></div>", 5000))}
	for b.Loop() {
		if _, err := d.Page(); err != nil {
			b.Fatal(err)
		}
	}
}
