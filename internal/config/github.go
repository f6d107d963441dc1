package config

// GitHub is in use when Token is set.
type GitHub struct {
	Token  string `env:"GITHUB_TOKEN" form:"token" secret:"yes" about:"a classic personal access token with the notifications scope, for the overlay's panels"`
	APIURL string `env:"GITHUB_API_URL" form:"url" about:"replaces the address of GitHub's API, with any path, such as /api/v3"`
}
