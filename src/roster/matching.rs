//! Whose each submission is. Where an id and a name point to different people, nothing is matched at all.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::names::{agree, letters, plain_id, spellings, words};
use super::{Person, Roster};
use crate::intake::{Numbering, Student};

const MAX_CONFLICTS_SHOWN: usize = 10;

/// What is enough to give a submission to a student.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Trust {
    #[default]
    IdAndName,
    /// Canvas names a group's work after the group, and numbers it after one member.
    IdAlone,
}

/// People are positions in the roster.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Owner {
    /// One, or all of a team.
    People(Vec<usize>),
    /// The submission has no id that the roster has too, and just this person has its name.
    Namesake(usize),
    /// Why it is nobody's.
    Unknown(&'static str),
}

impl Owner {
    pub fn people(&self) -> &[usize] {
        match self {
            Owner::People(people) => people,
            Owner::Namesake(person) => std::slice::from_ref(person),
            Owner::Unknown(_) => &[],
        }
    }
}

const NOBODY: Owner = Owner::Unknown("no single row of the gradebook is theirs");

pub struct Matching {
    /// For each submission. No person owns two.
    pub owners: Vec<Owner>,
    /// The people whom no submission names.
    pub absent: Vec<usize>,
}

impl Roster {
    /// The error lists the submissions whose id is one person's and whose name is not.
    pub fn matching<'a>(
        &self,
        students: impl IntoIterator<Item = &'a Student>,
        trust: Trust,
    ) -> Result<Matching, String> {
        let index = Index::new(self, trust);
        let (mut owners, mut conflicts) = (Vec::new(), Vec::new());
        for student in students {
            match index.owner(student) {
                Ok(owner) => owners.push(owner),
                Err(conflict) => conflicts.push(format!("\n  {}: {conflict}", student.id)),
            }
        }
        if !conflicts.is_empty() {
            return Err(refusal(&conflicts));
        }
        let mut claims = vec![0; self.people.len()];
        owners.iter().flat_map(Owner::people).for_each(|&person| claims[person] += 1);
        for owner in owners.iter_mut().filter(|owner| owner.people().iter().any(|&person| claims[person] > 1)) {
            *owner = Owner::Unknown("another submission belongs to the same row");
        }
        Ok(Matching { owners, absent: (0..claims.len()).filter(|&person| claims[person] == 0).collect() })
    }

    /// For each of `labels`, everyone who has it as an id, a login, an address or a name.
    pub fn called<'a>(&self, labels: impl IntoIterator<Item = &'a str>) -> Vec<Vec<usize>> {
        let index = Index::new(self, Trust::default());
        let called = |label| &index.with_id(label, true) | &index.with_name(label);
        labels.into_iter().map(|label| called(label).into_iter().collect()).collect()
    }
}

fn refusal(conflicts: &[String]) -> String {
    let mut list = conflicts[..conflicts.len().min(MAX_CONFLICTS_SHOWN)].concat();
    if conflicts.len() > MAX_CONFLICTS_SHOWN {
        list += &format!("\n  and {} more", conflicts.len() - MAX_CONFLICTS_SHOWN);
    }
    format!(
        "ids and names disagree, so a mark could land on the wrong student. Nothing was graded.{list}\n\
         Check that both files are of the same assignment. If these are the right students, as with a changed name or \
         a Canvas group, add --trust-ids"
    )
}

type People = BTreeSet<usize>;

struct Index<'a> {
    roster: &'a Roster,
    trust: Trust,
    by_id: FxHashMap<String, usize>,
    /// By an address, the part of it before the `@`, or another cell.
    by_detail: FxHashMap<String, People>,
    /// By each spelling.
    by_name: FxHashMap<String, People>,
}

impl<'a> Index<'a> {
    fn new(roster: &'a Roster, trust: Trust) -> Index<'a> {
        let (by_id, by_detail, by_name) = Default::default();
        let mut index = Index { roster, trust, by_id, by_detail, by_name };
        for (position, person) in roster.people.iter().enumerate() {
            index.by_id.entry(plain_id(&person.id)).or_insert(position);
            for detail in person.email.iter().chain(&person.details).filter(|detail| !detail.is_empty()) {
                for key in [detail.as_str()].into_iter().chain(detail.split_once('@').map(|(login, _)| login)) {
                    index.by_detail.entry(plain_id(key)).or_default().insert(position);
                }
            }
            for spelling in spellings(&person.name) {
                index.by_name.entry(spelling).or_default().insert(position);
            }
        }
        index
    }

    fn person(&self, position: usize) -> &'a Person {
        &self.roster.people[position]
    }

    fn with_id(&self, id: &str, may_be_the_rosters: bool) -> People {
        let id = plain_id(id);
        let own = self.by_id.get(&id).filter(|_| may_be_the_rosters);
        self.by_detail.get(&id).into_iter().flatten().chain(own).copied().collect()
    }

    fn with_name(&self, name: &str) -> People {
        self.by_name.get(&letters(name)).cloned().unwrap_or_default()
    }

    fn owner(&self, student: &Student) -> Result<Owner, String> {
        if !student.members.is_empty() {
            let owners = student.members.iter().map(|member| self.owner(member)).collect::<Result<Vec<_>, _>>()?;
            let people: People = owners.iter().flat_map(Owner::people).copied().collect();
            return Ok(if people.is_empty() { NOBODY } else { Owner::People(people.into_iter().collect()) });
        }
        match student.numbering {
            Some(Numbering::Moodle) if self.roster.numbering == student.numbering => self.on_moodle(student),
            Some(_) if self.roster.numbering == student.numbering => self.by_number(student),
            _ if student.platform_id.is_none() && student.name.is_none() => Ok(self.by_label(&student.id)),
            _ => self.by_login(student),
        }
    }

    fn numbered(&self, student: &Student) -> Option<usize> {
        self.by_id.get(&plain_id(student.platform_id.as_ref()?)).copied()
    }

    fn by_number(&self, student: &Student) -> Result<Owner, String> {
        self.numbered(student).map_or(Ok(NOBODY), |person| self.confirmed(person, student))
    }

    /// The owner that an id points to, unless the name says otherwise.
    fn confirmed(&self, position: usize, student: &Student) -> Result<Owner, String> {
        let person = self.person(position);
        let is_theirs = |name: &str| {
            let is_login = Some(name) == student.platform_id.as_deref();
            is_login || letters(&person.name).is_empty() || agree(name, &person.name)
        };
        match &student.name {
            Some(name) if self.trust == Trust::IdAndName && !is_theirs(name) => {
                Err(format!("the id is that of {}, but the name is {name}", person.name))
            }
            _ => Ok(Owner::People(vec![position])),
        }
    }

    /// The number in a team's name is the team's own, and may be some participant's too.
    fn on_moodle(&self, student: &Student) -> Result<Owner, String> {
        let name = student.name.as_deref().unwrap_or_default();
        let is_member = |team: &String, person: &Person| letters(name) == letters(team) + &letters(&person.name);
        let numbered = self.numbered(student);
        // Before 2022, each member had a copy, named `Team-Full Name` with their own number.
        if let Some(position) = numbered
            && let person = self.person(position)
            && person.team.iter().chain(&person.details).any(|team| is_member(team, person))
        {
            return Ok(Owner::People(vec![position]));
        }
        if self.roster.people.iter().any(|person| person.team.is_some()) {
            let is_named = |&position: &usize| agree(name, &self.person(position).name);
            let alone = || numbered.filter(is_named).map(|position| Owner::People(vec![position]));
            return Ok(self.team(name, |person| person.team.as_slice()).or_else(alone).unwrap_or(NOBODY));
        }
        // The header is in a language whose word for a team we lack, so any column may hold the teams.
        match numbered {
            Some(position) if agree(name, &self.person(position).name) => Ok(Owner::People(vec![position])),
            _ => self.team(name, |person| &person.details).map_or_else(|| self.by_number(student), Ok),
        }
    }

    /// Moodle respells a name to put it in a file's, so two teams may come out alike.
    fn team(&self, name: &str, cells: impl Fn(&Person) -> &[String]) -> Option<Owner> {
        let people = || self.roster.people.iter().enumerate();
        let (wanted, distinct) = (letters(name), people().flat_map(|(_, person)| cells(person)));
        let mut teams: BTreeSet<&String> = distinct.collect();
        teams.retain(|team| !team.is_empty() && !team.contains('@') && letters(team) == wanted);
        teams.first()?;
        if teams.len() > 1 {
            teams.retain(|team| team.replace('_', " ") == name);
        }
        let Some(&team) = teams.first().filter(|_| teams.len() == 1) else {
            return Some(Owner::Unknown("several teams have names that Moodle spells alike"));
        };
        let members = people().filter(|(_, person)| cells(person).contains(team));
        Some(Owner::People(members.map(|(position, _)| position).collect()))
    }

    /// One platform's number says nothing on another's list.
    fn by_login(&self, student: &Student) -> Result<Owner, String> {
        let own_id = student.platform_id.iter().filter(|_| student.numbering.is_none());
        let ids = own_id.chain(&student.logins);
        let found: People = ids.flat_map(|id| self.with_id(id, self.roster.numbering.is_none())).collect();
        let named = student.name.as_deref().map(|name| self.with_name(name)).unwrap_or_default();
        if let Some(person) = only(&found).or_else(|| only(&(&found & &named))) {
            return self.confirmed(person, student);
        }
        let Some(position) = only(&named).filter(|_| found.is_empty()) else { return Ok(NOBODY) };
        let addresses = (student.logins.iter().find(|login| login.contains('@')), &self.person(position).email);
        Ok(match addresses {
            (Some(_), Some(_)) => Owner::Unknown("the one student of that name has another address"),
            _ => Owner::Namesake(position),
        })
    }

    /// The name of a file or a folder: an id, a name, or both.
    fn by_label(&self, label: &str) -> Owner {
        let mut found = &self.with_id(label, true) | &self.with_name(label);
        if let [first, .., last] = &words(label)[..] {
            let whole = letters(label);
            for (id, name) in [(first, &whole[first.len()..]), (last, &whole[..whole.len() - last.len()])] {
                found.extend(&self.with_id(id, true) & &self.with_name(name));
            }
        }
        only(&found).map_or(NOBODY, |person| Owner::People(vec![person]))
    }
}

fn only(people: &People) -> Option<usize> {
    people.first().copied().filter(|_| people.len() == 1)
}
