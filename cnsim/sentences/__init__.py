"""Sentence measures: parse trees and their kernel, word matching, and conflicts of meaning."""
