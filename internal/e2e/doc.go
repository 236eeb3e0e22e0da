// Package e2e tests the tune command as a user meets it: a real process in an empty folder.
package e2e
