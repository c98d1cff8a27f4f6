# French: a model-written translation.

compiler-error = { $message }
compiler-warning = { $message }
compiler-note = { $message }
needs-header = Sur un cluster, ceci demande `#include <{ $header }>`
    .help = ajoutez cette ligne en tête. La bibliothèque C++ du labo fournit ce nom sans elle, mais pas celle de g++.
name-of-header = { $message }
    .help = pour `{ $name }` de la bibliothèque standard, ajoutez `#include <{ $header }>`.
undeclared-function = `{ $name }` est appelée avant d’être déclarée
    .help = l’ancien C suppose qu’elle renvoie un int ; les compilateurs récents refusent. Incluez son en-tête, ou déclarez-la avant l’appel.
must-be-declared = `{ $name }` est appelée sans sa bonne déclaration, ce qui donne n’importe quoi sur un cluster
    .help = le vieux C suppose qu’elle renvoie un int et accepte ce qu’on lui passe. Incluez son en-tête (`<stdlib.h>` pour `atof` et `getenv`), ou déclarez-la avant l’appel.
format-of-another-kind = Le format attend `{ $wanted }`, mais l’argument est de type `{ $given }`
    .help = un cluster affiche ce qui se trouve par hasard dans un autre registre. Utilisez `%d` pour un int, `%f` pour un double et `%Lf` pour un long double, et passez les champs d’une structure un par un.
initialised-variable-array = Un tableau dont la longueur est une variable ne peut pas avoir ces valeurs initiales
    .help = retirez-les et affectez les valeurs aux lignes suivantes : `memset(a, 0, sizeof a)` donne des zéros. En C++, un `std::vector` commence rempli de zéros.
constant-from-call = { $message }
    .help = gcc calcule certains appels, comme `sqrt(2.0)`, pendant la compilation ; le compilateur du labo ne le fait pas. En C, écrivez le nombre ou un `#define`, ou affectez la variable dans `main`. En C++, écrivez `const` au lieu de `constexpr`.
not-text = `{ $file }` n’est pas du texte : il contient des octets nuls
    .help = c’est peut-être un programme compilé, une archive, ou de l’UTF-16 sans marque d’ordre des octets. Utilisez le fichier source, enregistré en UTF-8.
unknown-flag = Le labo ne peut pas respecter l’option de compilation `{ $flag }`
    .help = il accepte `-D`, `-U`, `-I`, `-std=`, `-O`, `-g`, `-W…`, `-lm`, `-fopenmp` et quelques autres. Retirez celle-ci.
pasted-character = Le code contient le caractère « { $name } » ({ $code })
    .help = les diapositives et les traitements de texte glissent de tels caractères dans le code. { $plain ->
        [none] Il est invisible : supprimez-le.
       *[other] Tapez `{ $plain }` à sa place.
    }
pasted-space = Le code contient le caractère « { $name } » ({ $code })
    .help = il ressemble à une espace et fonctionne ici, mais gcc le refuse. Tapez une espace ordinaire à sa place.
no-source = Il n’y a aucun fichier source à compiler
    .help = le nom d’un source finit par `.c`, `.cpp` ou `.py`. Les fichiers sont : { $files }
no-main = Le programme n’a pas de fonction `main`
    .help = chaque rang démarre à `int main(int argc, char **argv)`.
several-mains = Plusieurs fichiers définissent `main`
    .help = tous les sources sont liés en un seul programme. Gardez un seul `main`, et fermez les fichiers des autres programmes.
undefined-symbol = `{ $name }` est utilisé, mais défini nulle part
    .help = vérifiez son orthographe. S’il est dans un autre source, ajoutez ce fichier.
duplicate-symbol = `{ $name }` est défini dans plusieurs fichiers
    .help = définissez-le dans un seul source, et déclarez-le `extern` dans l’en-tête. Une fonction dans un en-tête peut être `static`.
flag-lacks-value = L’option de compilation `{ $flag }` demande une valeur
    .help = écrivez la valeur juste après, comme dans `-DN=100`.
unsupported-language = `{ $file }` est en { $language }, que le labo n’exécute pas
    .help = le labo exécute C, C++ et Python. Les appels MPI y sont les mêmes.
unsupported-library = Le labo n’a pas `{ $name }`
    .help = il a MPI, OpenMP, les bibliothèques standard de C et C++, et l’essentiel de POSIX. Ajoutez au projet les sources d’une petite bibliothèque, ou utilisez un cluster.
unsupported-mpi-name = `{ $name }` fait partie de MPI, mais le labo ne l’a pas
    .help = vous n’êtes pas en faute. Le programme peut tourner sur un cluster.
unsupported-cpp-bindings = Le labo n’a pas l’interface C++ `MPI::`
    .help = MPI 3 l’a retirée. Appelez les fonctions C : `MPI_Comm_rank(MPI_COMM_WORLD, &rank)` au lieu de `MPI::COMM_WORLD.Get_rank()`.
unsupported-feature = Le labo ne peut pas exécuter ce programme : { $message }
static-data-too-large = Les variables globales et statiques ne tiennent pas dans les { $mebibytes } Mio d’un rang
    .help = réduisez les tableaux, ou faites allouer à chaque rang sa seule part.
compiling-too-long = La compilation a duré plus de { $seconds } secondes
    .help = cherchez une macro, un template ou une expression constante qui se développe sans fin.
compiler-gave-up = Le compilateur a abandonné : { $reason }
    .help = une imbrication très profonde ou de très grands initialiseurs peuvent l’épuiser. Simplifiez le programme et relancez.
compiler-did-not-start = Le compilateur n’a pas démarré : { $reason }
    .help = vérifiez la connexion, fermez d’autres onglets pour libérer de la mémoire, et relancez. Sinon, rechargez la page ; votre travail est conservé.
download-cut = Le téléchargement de { $url } s’est interrompu
    .help = vérifiez la connexion et relancez. Les parties déjà reçues sont conservées.
download-damaged = { $url } est arrivé abîmé
    .help = relancez pour le télécharger de nouveau. S’il reste abîmé, la copie du site est en cause.
download-gone = Le site n’a plus { $url }
    .help = le labo a sans doute été mis à jour pendant que cette page était ouverte. Rechargez-la ; votre travail est conservé.
download-refused = Le site a répondu { $status } à la demande de { $url }
    .help = relancez dans un instant. Si le site demande de s’identifier, faites-le et rechargez la page.
mend-pasted = Tout remplacer
cluster = Lancer sur un cluster
cluster-hint = Télécharger le projet avec un Makefile, la ligne mpirun et un script Slurm
exported = Décompressez `{ $name }` là où MPI est installé. `make run` l’y exécute, et `sbatch job.slurm` le soumet.
not-exported = Il n’y a rien à télécharger. { $reason }
