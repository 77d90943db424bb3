package explorer

import (
	"crypto/subtle"
	"net/http"
	"net/url"
	"strings"
)

// policy lets the page load nothing, and send nothing, but to its own server.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// guard lets a request through only if it names this server, comes from no other
// site and holds the token. The token is in the query for the page, and the first
// step of the path for all else. A cookie would reach every port of the host.
func guard(token string, next http.Handler) http.Handler {
	is := func(given string) bool { return subtle.ConstantTimeCompare([]byte(given), []byte(token)) == 1 }
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("Referrer-Policy", "same-origin")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		host := (&url.URL{Host: r.Host}).Hostname() // any port, so that an SSH tunnel works
		first, _, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		switch origin := r.Header.Get("Origin"); {
		case host != "127.0.0.1" && host != "localhost", origin != "" && origin != "http://"+r.Host:
			http.Error(w, "The explorer answers only its own page, on this machine.", http.StatusForbidden)
		case !is(first) && !is(r.URL.Query().Get("token")):
			http.Error(w, "Open the whole address that tenfold explore printed, with its token.", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}
